// Works a control as a person would, with the events that frameworks listen to.
import type { ControlReading } from "../../protocol/index.ts";
import { Refusal } from "../failure.ts";
import type { Gesture, Input } from "../types.ts";
import { controlOf, gestureOf, isPassword } from "./controls.ts";
import { choicesOf } from "./inputs.ts";
import { boxOf, centreOf } from "./sight.ts";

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

export const focus = (element: Element) => (element as HTMLElement).focus?.({ preventScroll: true });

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

function fill(control: Element, text: string): void {
  // A date or number field would silently drop a text that it does not understand, and a slider change it.
  const probe = control.matches("input") && Object.assign(control.cloneNode(), { value: text });
  if (probe && (control.matches("[type=range]") ? probe.value !== text : text.trim() && !probe.value))
    throw new Refusal("INVALID_ARGS", "The field does not accept that text.");
  focus(control);
  if ((control as HTMLElement).isContentEditable) {
    getSelection()?.selectAllChildren(control);
    // Editors keep a model of their own, and follow only the browser's own editing.
    const before = new InputEvent("beforeinput", { ...BUBBLING, inputType: "insertText", data: text });
    if (control.dispatchEvent(before)) document.execCommand(text ? "insertText" : "delete", false, text);
    return;
  }
  if (!("value" in control)) throw new Error("The element has no text field.");
  // The prototype's setter: React watches the element's own, and would take the change for its own.
  Reflect.set(Object.getPrototypeOf(control), "value", text, control);
  announceEdit(control, text);
}

function select(target: Element, wanted: unknown): void {
  const choices = choicesOf(target);
  const chosen = [wanted].flat().map((one) => {
    const choice =
      choices.find(({ value }) => value === `${one}`) ?? choices.find(({ label }) => label === one);
    if (!choice) throw new Refusal("INVALID_ARGS", `There is no option "${one}".`);
    return choice.element;
  });
  const control = controlOf(target);
  if (!(control instanceof HTMLSelectElement)) {
    chosen.forEach(click);
    return;
  }
  focus(control);
  for (const option of control.querySelectorAll("option")) option.selected = chosen.includes(option);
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
    else if (control.matches("input")) (control as HTMLInputElement).form?.requestSubmit();
  }
  send("keyup");
}

/** What a gesture that takes several turns needs of the executor. */
export interface Hands {
  /** Waits until the page has answered and rendered the events so far. What follows is the action's own again. */
  pause(): Promise<void>;
}

/** Reads the control that a gesture set. It is called once the page has settled. */
export type ReadBack = () => ControlReading;

export async function performGesture(
  target: Element,
  declared: Gesture | undefined,
  input: Input,
  _hands: Hands,
): Promise<ReadBack | undefined> {
  const control = controlOf(target);
  // Declared `params` may give the one input another name.
  const [only] = Object.values(input);
  switch (gestureOf(target, declared)) {
    case "fill": {
      const text = String(input.text ?? only ?? "");
      fill(control, text);
      return () => {
        const value = (control as HTMLInputElement).value ?? control.textContent;
        return { value: isPassword(control) ? undefined : value, holds: value === text };
      };
    }
    case "select":
      select(target, input.value ?? only);
      break;
    case "press":
      press(control, input.key ?? "Enter");
      break;
    case "hover":
      point(target, "pointerover pointerenter mouseover mouseenter pointermove mousemove");
      break;
    default:
      // A wrapper that is declared to be clicked has a handler of its own, unless it holds a button or box.
      click(gestureOf(control) === "click" ? control : target);
  }
  return undefined;
}
