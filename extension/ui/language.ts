import { computed, effect, signal } from "@preact/signals";

export type Language = "en" | "zh-CN";
export type LanguageChoice = Language | "auto";

export const languageChoice = signal<LanguageChoice>("auto");

export const language = computed<Language>(() => {
  if (languageChoice.value !== "auto") return languageChoice.value;
  return navigator.language.startsWith("zh") ? "zh-CN" : "en";
});

export const chooseLanguage = (choice: LanguageChoice): Promise<void> =>
  chrome.storage.local.set({ language: choice });

/** Follows the stored choice, which every window shares. */
export async function followLanguage(): Promise<void> {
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

/** Gives the words of the current language. A component that reads them follows a change of language. */
export function translated<Words extends object>(all: Record<Language, Words>): Words {
  return new Proxy(all.en, { get: (_, key) => all[language.value][key as keyof Words] });
}
