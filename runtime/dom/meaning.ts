// Whether a field that shows a text in its own format still holds what was typed.

const NUMBER = /^([^\d-]*)(-?)[^\d-]*(\d[\d.,'\s]*)\D*$/;
export const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):(\d\d)(?::(\d\d))?)?$/;

const plain = (text: string) => text.replace(/\s+/g, " ").trim().toLowerCase();

/** Reads "$1,200.50" and "1.200,50 €". Only "1,200" and "1.200" depend on the page's language. */
function numberIn(text: string, language: string): number {
  const [, , sign, body] = NUMBER.exec(text.replace("−", "-")) ?? [];
  if (!body) return Number.NaN;
  const digits = body.replace(/['\s]/g, "");
  const marks = digits.match(/[.,]/g) ?? [];
  const last = marks.at(-1);
  const isDecimal =
    marks.length === 1 && /^[1-9]\d{0,2}[.,]\d{3}$/.test(digits)
      ? last === decimalMarkOf(language)
      : marks.filter((mark) => mark === last).length === 1;
  return Number(sign + digits.replace(/[.,]/g, (mark) => (isDecimal && mark === last ? "." : "")));
}

function decimalMarkOf(language: string): string | undefined {
  return (1.5).toLocaleString(/^[a-z]{2,3}\b/i.exec(language)?.[0] ?? "en")[1];
}

/** A date holds if each of its numbers is shown, in any order, or its month by a name. */
function showsDate(shown: string, [year, month, ...rest]: number[]): boolean {
  const numbers = (shown.match(/\d+/g) ?? []).map(Number);
  const take = (one?: number) =>
    numbers.includes(one as number) && numbers.splice(numbers.indexOf(one as number), 1);
  return Boolean(
    rest.every((one) => take(one) || !one) &&
      (take(year) || take(Number(year) % 100)) &&
      (take(month) || /\p{L}{3}/u.test(shown)),
  );
}

export function meansTheSame(asked: string, shown: string, language = ""): boolean {
  if (plain(asked) === plain(shown)) return true;
  const date = ISO_DATE.exec(asked);
  if (date) return showsDate(shown, date.slice(1).map(Number));
  // With a zero in front, it is a code.
  if (/^\W?\W?(?!0\d)\d[\d,]*(\.\d+)?$/.test(asked) && NUMBER.test(shown))
    return numberIn(asked, "en") === numberIn(shown, language);
  const [wanted, held] = [asked, shown].map((text) => plain(text).replace(/(?!^-)[ ()/.:_-]/g, "")) as [
    string,
    string,
  ];
  // A telephone number may have been given its country's code.
  return (
    /\d/.test(asked) &&
    (wanted === held || /^\+\d{0,3}$/.test(held.endsWith(wanted) ? held.slice(0, -wanted.length) : ""))
  );
}
