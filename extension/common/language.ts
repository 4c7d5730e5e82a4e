import { effect } from "@preact/signals";
import { type LanguageChoice, language, languageChoice } from "../../assistant/ui/language";
import { addChinese } from "../../assistant/words";
import { chinese } from "../../assistant/words/chinese";

export const chooseLanguage = (choice: LanguageChoice): void =>
  void chrome.storage.local.set({ language: choice });

/** Follows the stored choice, which every window shares. */
export async function followLanguage(): Promise<void> {
  addChinese(chinese);
  const adopt = (stored: unknown): void => {
    languageChoice.value = stored === "en" || stored === "zh-CN" ? stored : "auto";
  };
  chrome.storage.local.onChanged.addListener((changes) => {
    if (changes.language) adopt(changes.language.newValue);
  });
  adopt((await chrome.storage.local.get("language")).language);
  effect(() => {
    document.documentElement.lang = language.value;
  });
}
