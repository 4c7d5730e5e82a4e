import type { Gesture } from "../types.ts";
import { descendants } from "./tree.ts";

const CONTROLS = 'input:not([type=hidden]),select,textarea,[contenteditable]:not([contenteditable="false"])';
const CLICKED = ["button", "submit", "reset", "image", "checkbox", "radio", "file"];
export const RADIOS = "input[type=radio],[role=radio]";

export const isControl = (element: Element): element is HTMLInputElement =>
  ["input", "select", "textarea"].includes(element.localName);

// Remembered, because a "show password" button turns the field into a text field.
const passwords = new WeakSet<Element>();

export function isPassword(element: Element): boolean {
  if (!(element instanceof HTMLInputElement)) return false;
  if (element.type === "password" || /-password/.test(element.autocomplete)) passwords.add(element);
  return passwords.has(element);
}

/** The native control that a component wraps, or the element itself. */
export function controlOf(element: Element): Element {
  if (element.matches(`${CONTROLS},button,a,summary,[role=button],[data-pling-record],li,tr`)) return element;
  if (element instanceof HTMLLabelElement && element.control) return element.control;
  let controls = descendants(element, CONTROLS);
  if (controls.length === 0 && element.shadowRoot) controls = descendants(element, "button");
  const [only, second] = controls;
  return only && !second ? only : element;
}

export function gestureOf(element: Element, declared?: Gesture): Gesture {
  if (declared) return declared;
  const control = controlOf(element);

  if (control instanceof HTMLSelectElement) return "select";
  if (control instanceof HTMLInputElement) return CLICKED.includes(control.type) ? "click" : "fill";
  if (control.matches(CONTROLS)) return "fill";
  return !control.matches("li,tr") && descendants(control, RADIOS).length > 1 ? "select" : "click";
}

/** What a control shows: whether it is checked, the chosen label or its text. A secret shows nothing. */
export function controlValue(control: Element): unknown {
  if (control instanceof HTMLSelectElement) {
    const labels = Array.from(control.selectedOptions, (option) => option.label);
    return control.multiple ? labels : (labels[0] ?? "");
  }
  const { type, checked, value } = control as HTMLInputElement;
  if (type === "hidden" || isPassword(control)) return undefined;
  return type === "checkbox" || type === "radio" ? checked : value;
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
