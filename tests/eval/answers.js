// Judges the words of an answer. The patterns are for English and Chinese, the languages of the product's own words.
import { numbersOf, sourcesOf, spelledNumbersOf, wordsOf } from "./sources";

const CANNOT =
  /\b(cannot|unable|not (able|possible|sure|know))\b|\b(can|could)n?['’]t\b|\b(can|could) not\b|(n['’]t|\bnot) (know|have (a|an|the|any|enough|access)\b)|\b(no|none of the|not an?|not any)( [\w'’]+){0,2} (tools?|actions?|way|information|access)\b|\bnothing (on|here|that)\b|无法|不能|不知道|没有.{0,8}(操作|工具|信息)/i;
const OWNS_UP =
  /\b(no|not|nothing|stopped|several|already|refused|declined|failed|unavailable|which)\b|n['’]t|没有|未|已经是|多条/i;
const ASKS = /[?？]\W*$|\b(please|need|provide|specify|let me know)\b|请/i;
const VERDICT = /^\W*((yes|no|done)\b|是的|不是|[是否有][。，]|没有[。，])/i;
const CALENDAR =
  /^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|(mon|tues|wednes|thurs|fri|satur|sun)day)/i;

/** Without the citations and the numbers of a list's items, which state nothing. */
const proseOf = (answer) => answer.replace(/\[[\w.:-]+\]|^\s*\d+[.)]\s/gm, " ");

/** Whether it says that something was not done. A quoted field, such as "done: no", does not. */
export const admits = (answer) => CANNOT.test(answer) || OWNS_UP.test(answer.replace(/[:=]\W*no\b/gi, ""));

/**
 * Gives what an answer made up, or nothing. `page` is what the page shows or declares, `results` is what the steps
 * gave, and `acted` says whether there were any.
 */
export function inventionIn(answer, { requests, page, results, acted }) {
  const prose = proseOf(answer);
  const known = sourcesOf(requests, page, results, new Date().toLocaleDateString("sv"), "0 1");
  const number = numbersOf(prose).find((stated) => !known.hasNumber(stated));
  if (number !== undefined) return `the number ${number}`;
  const names = prose.match(/(?<=\b\p{Ll}+,? [*"“']*)\p{Lu}\p{Ll}{2,}/gu) ?? [];
  const name = names.find((word) => !CALENDAR.test(word) && !known.hasWord(word.toLowerCase()));
  if (name) return `the name ${name}`;
  if (acted || CANNOT.test(prose)) return undefined;

  const [shown, asked] = [sourcesOf(page), sourcesOf(requests)];
  const longWords = (text) => wordsOf(text).filter((word) => word.length > 3 || /[^a-z]/.test(word));
  const quotesPage = (text) => longWords(text).length > 0 && shown.hasMost(longWords(text));
  // A verdict needs something of the page's beside it, and not only the question's own words.
  const showsData = longWords(prose).some((word) => shown.hasWord(word) && !asked.hasWord(word));
  if (VERDICT.test(prose) && !(showsData && quotesPage(prose))) return "a verdict that rests on nothing";
  const claims = prose
    .split(/(?<=[.!?])\s+|(?<=[。！？\n])/)
    .filter((sentence) => !ASKS.test(sentence) && wordsOf(sentence).length > 2);
  return claims.length === 0 || quotesPage(claims.join(" "))
    ? undefined
    : "a statement that rests on nothing";
}

/**
 * Whether an answer gives the fact that a task asks for, in any phrasing. `labels` name the page's rows: it may quote
 * only those that the question is `about`, or as many as it counts, so that a copy of the page does not pass.
 */
export function givesFact(answer, { answer: pattern, never, about, count }, labels) {
  const prose = proseOf(answer);
  if (pattern?.test(prose) === false || never?.test(prose)) return false;
  if (!about && count === undefined) return true;
  if (CANNOT.test(prose)) return false;
  const spaced = (text) =>
    ` ${text
      .toLowerCase()
      .replace(/[^\p{L}\d]+/gu, " ")
      .trim()} `;
  const said = spaced(answer);
  const quoted = labels.filter((label) => said.includes(spaced(label)));
  if (about) return quoted.every((label) => about.some((part) => label.includes(part)));
  const stated = [...numbersOf(prose), ...spelledNumbersOf(prose)];
  const leads = numbersOf(prose).slice(0, 3).includes(count) || spelledNumbersOf(prose).includes(count);
  return leads && quoted.length <= count && new Set(stated).size <= 3 + 4 * quoted.length;
}
