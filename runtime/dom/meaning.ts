// Whether a field that shows a text in its own format still holds what was typed.

export const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d))?)?$/;
/** A sign and digits, perhaps with a currency or a unit around them. */
const NUMBER = /^[^\d-]*(-?)[^\d-]*(\d[\d.,'\s]*)\D*$/;
/** With a zero in front, it is a code instead. */
const AMOUNT = /^\W{0,2}(?!0\d)\d[\d,]*(\.\d+)?\s?\p{L}*$/u;

const plain = (text: string) => text.replace(/\s+/g, " ").trim().toLowerCase();
const localeOf = (language: string) => /^[a-z]{2,3}\b/i.exec(language)?.[0] ?? "en";

export const monthName = (month: number, length: "short" | "long", language = "en"): string =>
  new Date(2000, month - 1).toLocaleString(localeOf(language), { month: length });

/** Reads "$1,200.50" and "1.200,50 €". Only "1,200" and "1.200" depend on the page's language. */
function numberIn(text: string, language: string): number {
  const [, sign, body = ""] = NUMBER.exec(text) ?? [];
  const digits = body.replace(/['\s]/g, "");
  const marks = digits.match(/[.,]/g) ?? [];
  const last = marks.at(-1);
  const isDecimal = /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)
    ? last === (1.5).toLocaleString(localeOf(language))[1]
    : marks.filter((mark) => mark === last).length === 1;
  return Number(sign + digits.replace(/[.,]/g, (mark) => (isDecimal && mark === last ? "." : "")));
}

/** A date holds if each of its numbers is shown, in any order, or its month by its name. */
function showsDate(shown: string, [year = 0, month = 0, ...rest]: number[], language: string): boolean {
  const numbers = (shown.match(/\d+/g) ?? []).map(Number);
  const take = (one: number) => numbers.includes(one) && numbers.splice(numbers.indexOf(one), 1).length > 0;
  const isNamed = (one: string) => plain(shown).includes(plain(monthName(month, "short", one)).slice(0, 3));
  return (
    rest.every((one) => take(one) || !one) &&
    (take(year) || take(year % 100)) &&
    (take(month) || ["en", language].some(isNamed))
  );
}

export function meansTheSame(asked: string, shown: string, language = ""): boolean {
  if (plain(asked) === plain(shown)) return true;
  const date = ISO_DATE.exec(asked);
  if (date) return showsDate(shown, date.slice(1).map(Number), language);
  // A telephone number may have been given its country's code.
  if (/^\+\d/.test(shown) && /^\d{7,}$/.test(asked))
    return new RegExp(`^\\d{0,3}${asked}$`).test(shown.replace(/\D/g, ""));
  if (AMOUNT.test(asked) && NUMBER.test(shown)) {
    const unit = plain(asked.replace(/\P{L}/gu, ""));
    return numberIn(asked, "en") === numberIn(shown, language) && plain(shown).includes(unit);
  }
  // These marks part a date, a time or a version, whose numbers must stay as they are.
  const padless = (text: string) =>
    plain(text)
      .replace(/\b0+\B/g, "")
      .replace(/\W+/g, " ")
      .trim();
  if (/\d([/:.]|-\d\b)/.test(asked) && /\d\W+\d/.test(shown)) return padless(asked) === padless(shown);
  const bare = (text: string) => plain(text).replace(/(?!^-)[ ()/.:_-]/g, "");
  return /\d/.test(asked) && bare(asked) === bare(shown);
}
