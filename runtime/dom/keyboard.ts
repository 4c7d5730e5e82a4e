// The events of a keyboard. The browser does nothing by itself for a key that a script sent.
import { focus } from "./focus.ts";
import { BUBBLING, click } from "./pointer.ts";

const KEY_CODES: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40,
};
/** Promise hops in which frameworks render what an event changed. */
const RENDER_HOPS = 10;

/** False means that the page took the key for itself. */
export function sendKey(element: Element, type: "keydown" | "keypress" | "keyup", key: string): boolean {
  const isCharacter = key.length === 1;
  const charCode = type === "keypress" ? (KEY_CODES[key] ?? key.charCodeAt(0)) : 0;
  // The codes of punctuation's keys are not those of its characters: "." would be Delete.
  const ownCode = /^[a-z\d ]$/i.test(key) ? key.toUpperCase().charCodeAt(0) : 0;
  const keyCode = charCode || (KEY_CODES[key] ?? ownCode);
  const code = isCharacter
    ? key === " "
      ? "Space"
      : `${/\d/.test(key) ? "Digit" : "Key"}${key.toUpperCase()}`
    : key;
  return element.dispatchEvent(
    new KeyboardEvent(type, { ...BUBBLING, key, code, keyCode, charCode, which: keyCode }),
  );
}

export function tap(element: Element, key: string): void {
  sendKey(element, "keydown", key);
  sendKey(element, "keyup", key);
}

export function press(control: Element, key: string): void {
  focus(control);
  if (sendKey(control, "keydown", key) && key === "Enter" && sendKey(control, "keypress", key)) {
    if (control.matches("button,a[href],summary")) click(control);
    else if (control.matches("input")) (control as HTMLInputElement).form?.requestSubmit();
  }
  sendKey(control, "keyup", key);
}

export async function rendered(): Promise<void> {
  for (let hop = 0; hop < RENDER_HOPS; hop++) await undefined;
}

export const announceChange = (control: Element) =>
  control.dispatchEvent(new Event("change", { bubbles: true }));

export function selectAll(control: Element): void {
  if ("select" in control) (control as HTMLInputElement).select();
  else getSelection()?.selectAllChildren(control);
}

/** Puts a text in place of the selection, as one stroke. */
function stroke(control: Element, data: string): void {
  // Of several characters at once, an input method sends no key.
  const key = data.length > 1 || data === "\n" ? "Unidentified" : data || "Backspace";
  const edit = { ...BUBBLING, inputType: data ? "insertText" : "deleteContentBackward", data: data || null };
  const isLeft =
    sendKey(control, "keydown", key) &&
    (key.length > 1 || sendKey(control, "keypress", key)) &&
    control.dispatchEvent(new InputEvent("beforeinput", edit));
  if (isLeft && (control as HTMLElement).isContentEditable) {
    // Editors keep a model of their own, and follow only the browser's own editing.
    document.execCommand(data ? "insertText" : "delete", false, data);
  } else if (isLeft) {
    const { value, selectionStart: start, selectionEnd: end, maxLength } = control as HTMLInputElement;
    const [before, after] = start === null ? ["", ""] : [value.slice(0, start), value.slice(end as number)];
    const room = maxLength > 0 ? Math.max(0, maxLength - before.length - after.length) : undefined;
    const head = before + data.slice(0, room);
    // The prototype's setter: React watches the element's own, and would take the change for its own.
    Reflect.set(Object.getPrototypeOf(control), "value", head + after, control);
    if (after) (control as HTMLInputElement).setSelectionRange(head.length, head.length);
    control.dispatchEvent(new InputEvent("input", { ...edit, cancelable: false }));
  }
  sendKey(control, "keyup", key);
}

/** Replaces a control's text, in one stroke or key by key. */
export async function type(control: Element, text: string, byKey = false): Promise<void> {
  selectAll(control);
  for (const data of byKey && text ? text : [text]) {
    stroke(control, data);
    await rendered();
  }
}
