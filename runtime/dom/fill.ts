// Puts a text into a field, an editor or a slider.
import { Refusal } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import { isControl, isPassword, RANGES, sectionsOf } from "./controls.ts";
import { fillDate, fillSections } from "./dates.ts";
import { blur, focus } from "./focus.ts";
import type { Check, Hands } from "./hands.ts";
import { announceChange, rendered, selectAll, sendKey, type } from "./keyboard.ts";
import { ISO_DATE, meansTheSame } from "./meaning.ts";
import { controlValue } from "./values.ts";

/** What masks are made for: telephone, card and account numbers. Other text goes in at once, as one edit. */
const MASKABLE = /^[\d ()+/-]{7,}$/;

function holds(control: Element, text: string): boolean {
  if (isPassword(control)) return (control as HTMLInputElement).value === text;
  const language = control.closest("[lang]:not([type=number])")?.getAttribute("lang") ?? "";
  const isNative = control.matches("[type=number],[type=range]");
  return meansTheSame(text, String(controlValue(control)), isNative ? "en" : language);
}

/** Steps a slider or a spin button that has no text field, until it is at a value or can get no nearer. */
async function stepTo(control: Element, text: string): Promise<Check> {
  const wanted = text.trim() ? Number(text) : Number.NaN;
  const gap = (now = control) => wanted - Number(now.ariaValueNow);
  if (
    !(
      wanted >= Number(control.ariaValueMin ?? -Infinity) &&
      wanted <= Number(control.ariaValueMax ?? Infinity)
    )
  )
    throw new Refusal("INVALID_ARGS", "The field takes a number within its range.");
  focus(control);
  const key = gap() > 0 ? "ArrowUp" : "ArrowDown";
  for (
    let steps = 0, before = 0;
    gap() * (key === "ArrowUp" ? 1 : -1) > 0 && gap() !== before && steps < LIMIT.KEYS;
    steps++
  ) {
    before = gap();
    sendKey(control, "keydown", key);
    await rendered();
  }
  sendKey(control, "keyup", key);
  blur();
  return (now) => ({ value: controlValue(now), holds: gap(now) === 0 });
}

async function typeText(control: Element, text: string): Promise<void> {
  // Only these have a caret that a script can see.
  const takesKeys =
    control.matches("input") &&
    (control as HTMLInputElement).selectionStart !== null &&
    text.length <= LIMIT.MASK;
  const byKey = takesKeys && MASKABLE.test(text);
  await type(control, text, byKey);
  if (takesKeys && !byKey && control.isConnected && !holds(control, text)) await type(control, text, true);
}

export async function fill(control: Element, given: string, hands: Hands): Promise<Check> {
  // A field of one line would drop a line break, and so join two words.
  const text = control.matches("input") ? given.replace(/ *[\r\n]+ */g, " ") : given;
  const sections = sectionsOf(control);
  if (sections.length > 0) return fillSections(sections, text, hands);
  const isEditor = (control as HTMLElement).isContentEditable;
  if (!isControl(control) && !isEditor && control.matches(RANGES)) return stepTo(control, text);
  if (!isEditor && !("value" in control)) throw new Error("The element has no text field.");
  // A date or number field would silently drop a text that it does not understand, and a slider change it.
  const probe = control.matches("input") && Object.assign(control.cloneNode(), { value: text });
  if (probe && (control.matches("[type=range]") ? probe.value !== text : text.trim() && !probe.value))
    throw new Refusal("INVALID_ARGS", "The field does not accept that text.");

  const check: Check = (now) => ({ value: controlValue(now), holds: holds(now, text) });
  const needsFocus = hands.watchFocus();
  focus(control);
  if (isEditor) {
    // An editor learns of the selection a moment later.
    selectAll(control);
    await hands.pause();
  } else await rendered();
  if (ISO_DATE.test(text) && (control as HTMLInputElement).type === "text") {
    const isTaken = await fillDate(control as HTMLInputElement, text, hands);
    return (now) => ({ value: controlValue(now), holds: isTaken && holds(now, text) });
  }
  await typeText(control, text);
  const wasTaken = holds(control, text);
  if (!isEditor) announceChange(control);
  await hands.pause();
  if (!needsFocus()) blur();
  // A box that sends its text, and is then empty again, has not refused it.
  return (now, target) =>
    wasTaken && text && controlValue(now) === "" && !now.matches(RANGES) ? undefined : check(now, target);
}
