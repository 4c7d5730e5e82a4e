// Reads amounts and dates as people write them. The host has the same rules; protocol/vectors holds both to them.

export const DATE = "date";
export const DAY_MS = 86_400_000;

export interface Quantity {
  /** A currency, a sign, DATE, or nothing. */
  unit: string;
  /** Its value with a decimal point or the month first, and with a decimal comma or the day first. NaN is impossible. */
  ways: [number, number];
  hasTime?: boolean;
}

const UNIT = "([A-Z]{0,3}\\p{Sc}|[A-Z]{3}|[%元円])?";
const AMOUNT = new RegExp(`^([(+-]?) ?${UNIT} ?(-?)([\\d.,' ’]*\\d) ?${UNIT}(\\)?)$`, "u");
/** A leading zero marks a code, such as a postcode. */
const WITH_POINT = /^(0|[1-9]\d*|[1-9]\d{0,2}(,\d\d)*(,\d{3})+)?(\.\d+)?$/;
/** More digits than this are an id, which a number could not hold. */
const LONG_DIGITS = /^\d{16}/;

const withPoint = (digits: string): number =>
  WITH_POINT.test(digits) && !LONG_DIGITS.test(digits) ? Number(digits.replaceAll(",", "")) : Number.NaN;

function amountOf(text: string): Quantity | undefined {
  const [, sign, before, minus, written, after, close] = AMOUNT.exec(text) ?? [];
  if (!written || (sign === "(") !== Boolean(close)) return undefined;
  const digits = written.replace(/(?<=\d)[' ’](?=\d{3}(\D|$))/g, "");
  const point = withPoint(digits);
  // No country that puts one of these signs first also writes three decimals after a comma.
  const isSure = point >= 0 && /^[$£¥₹]$/.test(before ?? "") && digits.includes(",");
  const comma = isSure
    ? Number.NaN
    : withPoint(digits.replace(/[.,]/g, (mark) => (mark === "." ? "," : ".")));
  const factor = minus || close || sign === "-" ? -1 : 1;
  return { unit: before ?? after ?? "", ways: [factor * point, factor * comma] };
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const NAMED = /^(?:([a-z]{3})[a-z]*\.? (\d\d?)|(\d\d?) ([a-z]{3})[a-z]*\.?),? (\d{4})/;
const NUMBERED =
  /^(\d{4}|\d\d?)([-/.年])(\d\d?)[-/.月](\d{4}|\d\d?)日?(?:(?:t|,? )(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(z|([+-]\d\d):?(\d\d))?)?$/;

/** A moment is given by the clock on the wall here, so that its day is the person's. */
function dateOf(text: string): Quantity | undefined {
  const numbered = text.toLowerCase().replace(NAMED, (_, month, day, dayFirst, monthSecond, year) => {
    return `${year}-${MONTHS.indexOf(month ?? monthSecond) + 1}-${day ?? dayFirst}`;
  });
  const [
    ,
    a = "",
    mark,
    b,
    c = "",
    hour,
    minute = 0,
    second = 0,
    half,
    zone,
    zoneHour = "0",
    zoneMinute = 0,
  ] = NUMBERED.exec(numbered) ?? [];
  if ((a.length === 4) === (c.length === 4)) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour ?? 0);
  const ahead = Number(zoneHour) * 60 + Number(zoneHour[0] === "-" ? -zoneMinute : zoneMinute);
  const at = (...parts: unknown[]) => {
    const [year = 0, month = 0, day] = parts.map(Number);
    const midnight = Date.UTC(year, month - 1, day);
    if (new Date(midnight).getUTCMonth() !== month - 1) return Number.NaN;
    const time = midnight + ((hours * 60 + Number(minute) - ahead) * 60 + Number(second)) * 1000;
    return zone ? time - new Date(time).getTimezoneOffset() * 60_000 : time;
  };
  const last = a.length === 4 ? at(a, b, c) : at(c, b, a);
  return {
    unit: DATE,
    ways: [a.length === 4 || mark === "." ? last : at(c, a, b), last],
    hasTime: Boolean(hour),
  };
}

export function quantityOf(value: unknown): Quantity | undefined {
  if (typeof value === "number")
    return Number.isFinite(value) ? { unit: "", ways: [value, value] } : undefined;
  if (typeof value !== "string" || value.length > 60) return undefined;
  const text = value.normalize("NFKC").replace("−", "-").trim();
  if (!/\d/.test(text)) return undefined;
  const quantity = dateOf(text) ?? amountOf(text);
  return quantity?.ways.every(Number.isNaN) ? undefined : quantity;
}

/** The value that a quantity has whichever way it is read, or NaN. */
export const sureValue = ({ ways: [a, b] }: Quantity): number =>
  Number.isNaN(a) ? b : a === b || Number.isNaN(b) ? a : Number.NaN;
