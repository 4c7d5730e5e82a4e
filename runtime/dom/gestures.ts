// Works a control as a person would, with the events that frameworks listen to.
import { Refusal } from "../failure.ts";
import type { Gesture, Input } from "../types.ts";
import { controlOf, gestureOf } from "./controls.ts";
import { type Choice, choicesAmong, choicesOf, formControls } from "./inputs.ts";
import { boxOf, centreOf } from "./sight.ts";
import { descendants } from "./tree.ts";

const BUBBLING = { bubbles: true, cancelable: true, composed: true };
const KEY_CODES: Record<string, number> = { Enter: 13, Escape: 27, Tab: 9, " ": 32 };

function point(element: Element, types: string): void {
  const [clientX, clientY] = centreOf(boxOf(element));
  for (const type of types.split(" ")) {
    const init = { ...BUBBLING, bubbles: !type.endsWith("enter"), clientX, clientY, view: window };
    const pressed = { buttons: type.endsWith("down") ? 1 : 0, detail: /down|up|click/.test(type) ? 1 : 0 };
    const Kind = type.startsWith("mouse") ? MouseEvent : PointerEvent;
    element.dispatchEvent(new Kind(type, { ...init, ...pressed, pointerType: "mouse", isPrimary: true }));
  }
}

const focus = (element: Element) => (element as HTMLElement).focus?.({ preventScroll: true });

function click(element: Element): void {
  point(element, "pointerdown mousedown");
  focus(element);
  point(element, "pointerup mouseup click");
}

function announceEdit(control: Element, data?: string): void {
  control.dispatchEvent(
    new InputEvent("input", { ...BUBBLING, cancelable: false, inputType: "insertText", data }),
  );
  control.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Refuses a text that the control would drop or alter, before anything is touched. */
function checkText(control: Element, text: string): void {
  if (!(control instanceof HTMLInputElement) || !/date|time|month|week|number|range|color/.test(control.type))
    return;
  const probe = control.cloneNode() as HTMLInputElement;
  probe.value = text;
  const altered = /range|color/.test(control.type)
    ? probe.value !== text.toLowerCase()
    : text && !probe.value;
  if (altered) throw new Refusal("INVALID_ARGS", `This ${control.type} field does not accept that text.`);
}

function fill(control: Element, text: string): void {
  checkText(control, text);
  focus(control);
  if ((control as HTMLElement).isContentEditable) {
    getSelection()?.selectAllChildren(control);
    // Editors keep a model of their own, and follow only the browser's own editing.
    const before = new InputEvent("beforeinput", { ...BUBBLING, inputType: "insertText", data: text });
    if (control.dispatchEvent(before)) document.execCommand(text ? "insertText" : "delete", false, text);
    return;
  }
  if (!("value" in control))
    throw new Refusal("EXECUTION_FAILED", "The declared element holds no text field.");
  // The prototype's setter: React watches the element's own, and would take the change for its own.
  Reflect.set(Object.getPrototypeOf(control), "value", text, control);
  announceEdit(control, text);
}

function pick(choices: Choice[], wanted: unknown): Element[] {
  return [wanted].flat().map((one) => {
    const text = String(one);
    const choice =
      choices.find(({ value }) => value === text) ??
      choices.find(({ label }) => label.toLowerCase() === text.toLowerCase());
    if (!choice) throw new Refusal("INVALID_ARGS", `There is no option "${text}".`);
    return choice.element;
  });
}

function select(target: Element, wanted: unknown): void {
  const chosen = pick(choicesOf(target), wanted);
  const control = controlOf(target);
  if (!(control instanceof HTMLSelectElement)) {
    chosen.forEach(click);
    return;
  }
  focus(control);
  for (const option of control.options) option.selected = chosen.includes(option);
  announceEdit(control);
}

function press(control: Element, key: string): void {
  focus(control);
  const keyCode = KEY_CODES[key] ?? 0;
  const send = (type: string) =>
    control.dispatchEvent(new KeyboardEvent(type, { ...BUBBLING, key, code: key, keyCode, which: keyCode }));
  // The browser does nothing by itself for a key that a script sent.
  if (send("keydown") && key === "Enter" && send("keypress")) {
    if (control.matches("button,a[href],summary")) click(control);
    else if (control instanceof HTMLInputElement && control.form) submit(control.form);
  }
  send("keyup");
}

function submit(form: Element): void {
  const [button] = descendants(form, "button:not([type=button],[type=reset]),input[type=submit]");
  if (button?.matches(":disabled"))
    throw new Refusal("ACTION_UNAVAILABLE", "The form's submit button is disabled.");
  if (button) click(button);
  else HTMLFormElement.prototype.requestSubmit.call(form);
}

/** Gives the edits that put an input into a form, having checked them all. */
function formEdits(form: Element, input: Input): (() => void)[] {
  return Array.from(formControls(form)).flatMap(([name, group]) => {
    const [control, value] = [group[0] as HTMLInputElement, input[name]];
    if (!Object.hasOwn(input, name)) return [];
    if (control.localName === "select") {
      pick(choicesOf(control), value);
      return () => select(control, value);
    }
    if (control.type !== "checkbox" && control.type !== "radio") {
      checkText(control, String(value));
      return () => fill(control, String(value));
    }
    const chosen = typeof value === "boolean" ? group.filter(() => value) : pick(choicesAmong(group), value);
    const wrong = (one: HTMLInputElement) =>
      chosen.includes(one) ? !one.checked : one.checked && one.type !== "radio";
    return () => group.filter(wrong).forEach(click);
  });
}

export async function performGesture(
  target: Element,
  declared: Gesture | undefined,
  input: Input,
): Promise<void> {
  const control = controlOf(target);
  // Declared `params` may give the one input another name.
  const [only] = Object.values(input);
  switch (gestureOf(target, declared)) {
    case "fill":
      return fill(control, String(input.text ?? only ?? ""));
    case "select":
      return select(target, input.value ?? only);
    case "press":
      return press(control, input.key ?? "Enter");
    case "hover":
      return point(target, "pointerover pointerenter mouseover mouseenter pointermove mousemove");
    case "submit":
      // A framework renders between two edits, as it does when a person types.
      for (const edit of formEdits(target, input)) await edit();
      return submit(target);
    default:
      // A wrapper that is declared to be clicked has a handler of its own, unless it holds a button or box.
      return click(gestureOf(control) === "click" ? control : target);
  }
}
