import { computed, signal } from "@preact/signals";

export type Language = "en" | "zh-CN";
export type LanguageChoice = Language | "auto";

export const languageChoice = signal<LanguageChoice>("auto");

export const language = computed<Language>(() => {
  if (languageChoice.value !== "auto") return languageChoice.value;
  return navigator.language.startsWith("zh") ? "zh-CN" : "en";
});

/** Gives the words of the current language. A component that reads them follows a change of language. */
export function translated<Words extends object>(all: Record<Language, Words>): Words {
  return new Proxy(all.en, { get: (_, key) => all[language.value][key as keyof Words] });
}
