// While the side panel has the focus, the page has none, and the browser tells it nothing of focus and blur.
// It is told here instead, so that it hears each once either way.
import { borrowFocus } from "./loan.ts";
import { closest, focused } from "./tree.ts";

const FOCUSABLE = "a[href],button,input,select,textarea,summary,[tabindex],[contenteditable]";

/** The element that was told that it has the focus, and not yet that it has lost it. */
let told: WeakRef<Element> | undefined;

function tell(element: Element | undefined, types: string[], relatedTarget?: Element): void {
  for (const [at, type] of types.entries())
    element?.dispatchEvent(new FocusEvent(type, { bubbles: at > 0, composed: true, relatedTarget }));
}

/** Tells the page where the focus has gone, also where its own script moved it. */
export function tellFocus(): void {
  const [from, to] = [told?.deref(), focused()];
  if (from === to) return;
  told = undefined;
  if (document.hasFocus()) return;
  tell(from, ["blur", "focusout"], to);
  told = to && new WeakRef(to);
  // The person may come back to the page and leave again, which the browser does tell.
  to?.addEventListener("blur", forget);
  tell(to, ["focus", "focusin"], from);
}

function forget({ isTrusted }: Event): void {
  if (isTrusted) told = undefined;
}

export function blur(): void {
  borrowFocus();
  focused()?.blur();
  tellFocus();
}

/** Moves the focus as a press on an element does. */
export function focus(element: Element): void {
  const holder = closest(element, (outer) => outer.matches(FOCUSABLE)) as HTMLElement | undefined;
  borrowFocus();
  if (holder) holder.focus({ preventScroll: true });
  else focused()?.blur();
  tellFocus();
}
