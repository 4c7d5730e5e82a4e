// Chooses among options that are on the page: those of a select, a radio group or a listbox.
import { blur, focus } from "./focus.ts";
import type { Check, Hands } from "./hands.ts";
import { choicesOf } from "./inputs.ts";
import { announceChange, rendered } from "./keyboard.ts";
import { matches, noSuchOption, severalOptions } from "./options.ts";
import { BUBBLING, click } from "./pointer.ts";
import { isOn } from "./values.ts";

export async function select(
  target: Element,
  control: Element,
  asked: unknown,
  hands: Hands,
): Promise<Check> {
  const choices = choicesOf(target);
  const chosen = [asked].flat().map((one) => {
    const [choice, twin] = matches(choices, String(one));
    if (twin) throw severalOptions(String(one));
    if (!choice)
      throw noSuchOption(
        String(one),
        choices.map(({ label }) => label),
      );
    return choice;
  });
  const elements = chosen.map(({ element }) => element);
  const isList = Array.isArray(asked);
  if (control instanceof HTMLSelectElement) {
    focus(control);
    for (const option of control.querySelectorAll("option")) option.selected = elements.includes(option);
    control.dispatchEvent(new Event("input", { ...BUBBLING, cancelable: false }));
    announceChange(control);
    await rendered();
    blur();
  } else {
    for (const { element } of choices) {
      // A second click would turn a toggle off again.
      if (elements.includes(element) ? isOn(element) : !(isList && isOn(element))) continue;
      click(element);
      if (isList) await hands.pause();
    }
  }
  return (_, now) => {
    const on = choicesOf(now).filter(({ element }) => isOn(element));
    const holds = chosen.every(({ value }) => on.some((one) => one.value === value));
    // Plain buttons do not say which is chosen, and a select of commands goes back to its prompt.
    if (!holds && !on.some(({ value }) => value)) return undefined;
    const labels = on.map(({ label }) => label);
    return { value: isList ? labels : labels.join(", "), holds };
  };
}
