// What a control shows, as a person reads it.
import { comboboxOf, isControl, isPassword, RANGES, sectionsOf } from "./controls.ts";
import { descendants, textOf } from "./tree.ts";

/** How far above its input a combobox may show what is chosen. */
const FIELD_LEVELS = 3;

/** Whether a box, a switch, a toggle or an option is on. Other elements give nothing. */
export function isOn(control: Element): boolean | undefined {
  if (control.matches("input[type=checkbox],input[type=radio],option")) return control.matches(":checked");
  const state = control.ariaChecked ?? control.ariaPressed ?? control.ariaSelected;
  return state ? state === "true" : undefined;
}

/** The elements in another that show a text of their own. */
export const textHolders = (outer: Element): Element[] =>
  [outer, ...descendants(outer, "*")].filter(
    (element) =>
      [...element.childNodes].some((node) => node instanceof Text && node.data.trim()) &&
      !outer.contains(element.closest("label,[aria-hidden=true],[role=listbox]")) &&
      element.checkVisibility(),
  );

/** The texts that a combobox shows as chosen, apart from its input's. It looks no further than `bound`. */
export function chosenTexts(control: Element, bound?: Element): string[] {
  let field = control;
  for (let level = 0; ; level++) {
    const texts = textHolders(field).map(textOf);
    const isEdge = field === bound || Number.parseFloat(getComputedStyle(field).borderBottomWidth) > 0;
    if (texts.length > 0 || isEdge || level === FIELD_LEVELS || !isControl(control) || !field.parentElement)
      return texts;
    field = field.parentElement;
  }
}

/** A control's value. A secret has none, nor has an element that is no control. */
export function controlValue(control: Element, bound = control): unknown {
  if (control instanceof HTMLSelectElement) {
    const labels = Array.from(control.selectedOptions, (option) => option.label);
    return control.multiple ? labels : (labels[0] ?? "");
  }
  const { type, checked } = control as HTMLInputElement;
  // A long list has one of these in every row, and they are read for every result.
  if (type === "checkbox" || type === "radio") return checked;
  const { value, isContentEditable } = control as HTMLInputElement;
  if (type === "hidden" || isPassword(control)) return undefined;
  const text = isControl(control) ? value : undefined;
  if (comboboxOf(control)) return text || chosenTexts(control, bound).join(", ");
  if (control.matches(RANGES)) return text ?? control.ariaValueText ?? control.ariaValueNow ?? "";
  if (isContentEditable) return textOf(control);
  if (isControl(control) || control.matches("[role=switch],[role=checkbox]")) return isOn(control) ?? text;
  const [section] = sectionsOf(control);
  return (
    section &&
    textOf(section.closest("[role=group]") ?? control)
      .replace(/\p{Cf}/gu, "")
      .trim()
  );
}
