import { type Language, translated } from "../ui/language";
import type { chinese } from "./chinese";
import { en } from "./en";
import { catalogs } from "./message";

const words: Record<Language, typeof en> = { en, "zh-CN": en };

export const t = translated(words);

/** A shell hands these in, so that a visitor who reads English does not fetch them. */
export function addChinese(added: typeof chinese): void {
  [words["zh-CN"], catalogs["zh-CN"]] = [added.words, added.catalogs];
}
