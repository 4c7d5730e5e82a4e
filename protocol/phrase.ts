import type { Phrase } from "./types.gen";

/** Makes a message from its English, with {0}, {1} and so on in place of its values. */
export const phrase = (code: string, ...values: (string | number | Phrase)[]): Phrase => ({
  code,
  values: values.map((value) => (typeof value === "object" ? value : { text: String(value) })),
});

/** Puts a phrase in words. Slots are filled in one pass, so a value that looks like one stays as it is. */
export function spell(
  { code, values, text = "" }: Phrase,
  translate = (words: string): string => words,
): string {
  if (code === undefined) return text;
  return translate(code).replace(/\{(\d+)\}/g, (slot, index) => {
    const value = values?.[index];
    return value ? spell(value, translate) : slot;
  });
}
