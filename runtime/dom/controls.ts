// Which control an element stands for, and how it is worked.
import type { Gesture } from "../types.ts";
import { contains, descendants } from "./tree.ts";

const CONTROLS = 'input:not([type=hidden]),select,textarea,[contenteditable]:not([contenteditable="false"])';
const CLICKED = ["button", "submit", "reset", "image", "checkbox", "radio", "file"];
const COMBOBOX = "[role=combobox],[aria-haspopup=listbox]";
/** What holds fields that are still to be submitted. */
export const FORM = "form,dialog,[role=form],[role$=dialog]";
export const RADIOS = "input[type=radio],[role=radio]";
export const CHOICES = `${RADIOS},[role=option],[role=menuitemradio]`;
export const RANGES = "[role=slider],[role=spinbutton]";
export const WIDGETS = `${CONTROLS},${COMBOBOX},${RANGES},[role=switch],[role=checkbox]`;

export const isControl = (element: Element): element is HTMLInputElement =>
  ["input", "select", "textarea"].includes(element.localName);

// Remembered, because a "show password" button turns the field into a text field.
const passwords = new WeakSet<Element>();

export function isPassword(element: Element): boolean {
  if (!(element instanceof HTMLInputElement)) return false;
  // A combobox says "new-password" only to keep the browser's own suggestions away.
  const isMarked = /-password/.test(element.autocomplete) && element.role !== "combobox";
  if (element.type === "password" || isMarked) passwords.add(element);
  return passwords.has(element);
}

/** The control that a component wraps, or the element itself. */
export function controlOf(element: Element): Element {
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  if (element.matches(`${CONTROLS},button,a,summary,[role=button],[data-pling-record],li,tr`)) return element;
  let controls = descendants(element, WIDGETS);
  if (controls.length === 0 && element.shadowRoot) controls = descendants(element, "button");
  // Components keep hidden twins of their control, for forms and for measuring.
  if (controls.length > 1 || element.matches(WIDGETS))
    controls = controls.filter((one) => one.ariaHidden !== "true" && one.checkVisibility());
  const [first, second, third] = controls;
  if (!first || !second) return first ?? element;
  return !third && !first.matches(CONTROLS) && contains(first, second) ? second : element;
}

/** The element that says whether a control's list is open. One that opens a calendar has no list. */
export function comboboxOf(control: Element): Element | undefined {
  const combobox = control.closest(COMBOBOX);
  const isOwn = combobox === control || (combobox && control.matches("input"));
  return isOwn && control.localName !== "select" && !opensCalendar(control) ? combobox : undefined;
}

export const opensCalendar = (control: Element): boolean => control.matches("input[aria-haspopup=dialog]");

/** The parts of a date or time field that has one for each unit. */
export function sectionsOf(control: Element): Element[] {
  const sections = descendants(control, "[role=spinbutton]");
  return sections.length > 1 && !control.matches("li,tr,[data-pling-record]") ? sections : [];
}

export function gestureOf(element: Element, declared?: Gesture): Gesture {
  if (declared) return declared;
  const control = controlOf(element);

  if (control instanceof HTMLSelectElement || comboboxOf(control)) return "select";
  if (control instanceof HTMLInputElement) return CLICKED.includes(control.type) ? "click" : "fill";
  if (control.matches("button,a,li,tr")) return "click";
  if (control.matches(`${CONTROLS},${RANGES}`) || sectionsOf(control).length > 0) return "fill";
  return descendants(control, CHOICES).length > 1 ? "select" : "click";
}

/** The file input that an element is, wraps, or is the only button beside. */
export function fileInputOf(element: Element): HTMLInputElement | undefined {
  const FILE = "input[type=file]";
  const control = controlOf(element);
  const parent = control.parentElement;
  const isPair = control.matches("[type=button]") && parent?.childElementCount === 2;
  const beside = isPair ? parent.querySelector(`:scope>${FILE}`) : null;
  const input = control.matches("button,[role=button]") ? control.querySelector(FILE) : control;
  const found = input ?? (beside?.checkVisibility() ? null : beside);
  return found?.matches(FILE) ? (found as HTMLInputElement) : undefined;
}

/** Changes when a control's own value does. It is only ever compared, and never leaves the page. */
export function fingerprint(target: Element): string {
  const controls = [target, ...descendants(target, `${CONTROLS},${RADIOS},option`)];
  const states = controls.map((control) => {
    const { value, checked, selected, isContentEditable } = control as HTMLInputElement & HTMLOptionElement;
    const aria = ["checked", "pressed", "expanded", "selected"].map((name) =>
      control.getAttribute(`aria-${name}`),
    );
    const open = control.localName === "summary" && control.parentElement?.hasAttribute("open");
    return [value, checked, selected, isContentEditable && control.textContent, open, aria];
  });
  return JSON.stringify(states);
}
