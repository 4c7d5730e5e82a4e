// Works a control as a person would, and reads it back.
import { Refusal } from "../failure.ts";
import type { Gesture, Input } from "../types.ts";
import { choose } from "./combobox.ts";
import { controlOf, FORM, gestureOf, isControl, RADIOS } from "./controls.ts";
import { fill } from "./fill.ts";
import type { Check, Hands, ReadBack } from "./hands.ts";
import { unmarkLater } from "./hover.ts";
import { hasPopupList } from "./inputs.ts";
import { press } from "./keyboard.ts";
import { holdingFocus } from "./loan.ts";
import { click, moveTo } from "./pointer.ts";
import { select } from "./select.ts";
import { closest, SENSITIVE } from "./tree.ts";
import { controlValue, isOn } from "./values.ts";

export type { ReadBack };

function clickOn(target: Element, control: Element): Check | undefined {
  // A wrapper that is declared to be clicked has a handler of its own, unless it holds a button or box.
  const clicked = gestureOf(control) === "click" || !isControl(control) ? control : target;
  const was = clicked.ariaSelected ? undefined : isOn(clicked);
  click(clicked);
  if (was === undefined) return undefined;
  const wanted = clicked.matches(`${RADIOS},[role=menuitemradio]`) || !was;
  return (now) => ({ value: isOn(now), holds: isOn(now) === wanted });
}

function work(target: Element, declared: Gesture | undefined, input: Input, hands: Hands) {
  const control = controlOf(target);
  const gesture = gestureOf(target, declared);
  // Declared `params` may give the one input another name.
  const [only] = Object.values(input);
  if (hasPopupList(control, gesture)) {
    const asked = input.value ?? input.text ?? only;
    if (asked !== undefined)
      return choose(target, control, asked, !("value" in input || Array.isArray(asked)), hands);
    if (isControl(control)) throw new Refusal("INVALID_ARGS", '"value" is required.');
    return clickOn(target, control);
  }
  switch (gesture) {
    case "fill":
      return fill(control, String(input.text ?? only ?? ""), hands);
    case "select":
      return select(target, control, input.value ?? only, hands);
    case "press":
      return press(control, input.key ?? "Enter");
    case "hover":
      return moveTo(target);
    default:
      return clickOn(target, control);
  }
}

export async function performGesture(
  target: Element,
  declared: Gesture | undefined,
  input: Input,
  hands: Hands,
): Promise<ReadBack | undefined> {
  const was = controlValue(controlOf(target), target);
  const check = await holdingFocus(() => work(target, declared, input, hands));
  unmarkLater();
  if (!check) return undefined;
  return () => {
    const now = hands.find();
    const control = now && controlOf(now);
    const reading = control && check(control, now);
    if (!reading) return undefined;
    const isInside = (selector: string) => closest(control, (outer) => outer.matches(selector)) !== undefined;
    const isSecret = isInside(SENSITIVE) || now.querySelector(SENSITIVE) || hands.holdsSecret(input);
    return {
      value: isSecret ? undefined : reading.value,
      holds: reading.holds,
      already: (reading.holds && was !== undefined && was === controlValue(control, now)) || undefined,
      inForm: isInside(FORM) || undefined,
    };
  };
}
