// Enters a date, which is given as YYYY-MM-DD, into a field that may take another format.
import { Refusal } from "../failure.ts";
import { FORM, opensCalendar } from "./controls.ts";
import { blur, focus } from "./focus.ts";
import type { Check, Hands } from "./hands.ts";
import { announceChange, type } from "./keyboard.ts";
import { ISO_DATE, meansTheSame, monthName } from "./meaning.ts";
import { controlValue } from "./values.ts";

/** The formats that are tried on a picker that names none. */
const FORMATS = [
  "DD/MM/YYYY",
  "MM/DD/YYYY",
  "DD.MM.YYYY",
  "DD-MM-YYYY",
  "MM-DD-YYYY",
  "YYYY/MM/DD",
  "D MMM YYYY",
  "MMM D, YYYY",
  "MMMM D, YYYY",
];

function spell(format: string, iso: string): string {
  const [year = "", month = "", day = ""] = iso.split(/\D/);
  const parts: Record<string, string> = {
    YYYY: year,
    YY: year.slice(2),
    MMMM: monthName(Number(month), "long"),
    MMM: monthName(Number(month), "short"),
    MM: month,
    M: `${Number(month)}`,
    DD: day,
    D: `${Number(day)}`,
  };
  return format.replace(/Y+|M+|D+/g, (token) => parts[token] ?? token) + iso.slice(10).replace("T", " ");
}

/**
 * Enters a date in the format that the placeholder names, or else as it is given, or else in the format
 * that a picker proves to take. Gives whether the field took it.
 */
export async function fillDate(field: HTMLInputElement, iso: string, hands: Hands): Promise<boolean> {
  const [before, wasInvalid, needsFocus] = [field.value, field.ariaInvalid === "true", hands.watchFocus()];
  const [named] = /[DMY]+(\W+[DMY]+){2}/.exec(field.placeholder.toUpperCase()) ?? [];
  /** Whether the field marks what it cannot read while it is typed. Formats can then be tried at no risk. */
  let objects = false;
  const enter = async (text: string, date: string, commits = true): Promise<boolean> => {
    focus(field);
    await type(field, text, named !== undefined);
    await hands.pause();
    const isRefused = !wasInvalid && field.ariaInvalid === "true";
    objects ||= isRefused;
    if (isRefused || !commits) return !isRefused;
    announceChange(field);
    if (!needsFocus() || opensCalendar(field)) blur();
    await hands.pause();
    return meansTheSame(date, field.value, document.documentElement.lang);
  };

  if (await enter(spell(named ?? "YYYY-MM-DD", iso), iso)) return true;
  // Otherwise a trial has to be committed, which is harmless only where there is still a form to submit.
  const probe = Number(iso.slice(8, 10)) > 12 ? iso : `${iso.slice(0, 8)}28${iso.slice(10)}`;
  if (!named && (objects || (opensCalendar(field) && (probe === iso || field.closest(FORM))))) {
    for (const format of FORMATS) {
      if (!(await enter(spell(format, probe), probe, !objects))) continue;
      // A field that takes anything of that shape has not said which number is the month.
      if (objects && (await enter(spell(format, probe).replace(/\b(\d\d|\p{L}+)\b/gu, "28"), probe, false)))
        break;
      if (await enter(spell(format, iso), iso)) return true;
    }
  }
  if (objects || opensCalendar(field)) await enter(before, before);
  blur();
  return false;
}

export async function fillSections(sections: Element[], text: string, hands: Hands): Promise<Check> {
  const [, year, month, day, hour, minute, second] =
    ISO_DATE.exec(text) ?? ISO_DATE.exec(`0000-00-00 ${text}`) ?? [];
  const hasDate = Number(year) > 0;
  const [twelves, sixties] = [hasDate ? [month] : [], [minute, second ?? "00"]];
  if (hour) twelves.push(String(Number(hour) % 12 || 12).padStart(2, "0"));
  // A section is known by its range, which is the same in every language.
  const parts = sections.map(({ ariaValueMax }) => {
    const most = Number(ariaValueMax);
    if (most > 59) return hasDate ? year : undefined;
    if (most === 59) return sixties.shift();
    if (most > 27) return hasDate ? day : undefined;
    if (most > 12 || !hour) return most === 12 ? twelves.shift() : hour;
    return most === 12 && twelves.length > 0 ? twelves.shift() : Number(hour) < 12 ? "A" : "P";
  });
  const exists = !hasDate || new Date(`${year}-${month}-${day}`).getUTCDate() === Number(day);
  if (!exists || !parts.every(Boolean))
    throw new Refusal(
      "INVALID_ARGS",
      "The field takes a real date or time, as YYYY-MM-DD, HH:MM or YYYY-MM-DD HH:MM.",
    );
  for (const [at, section] of sections.entries()) {
    for (const key of parts[at] as string) {
      focus(section);
      await hands.pause();
      await type(section, key);
    }
  }
  await hands.pause();
  blur();
  return (now) => ({
    value: controlValue(now),
    holds: sections.every(
      ({ ariaValueNow }, at) => /\D/.test(`${parts[at]}`) || Number(ariaValueNow) === Number(parts[at]),
    ),
  });
}
