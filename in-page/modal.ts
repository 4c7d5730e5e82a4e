import { topModal } from "../runtime/dom/layers.ts";
import { closest, contains, isAssistant } from "../runtime/dom/tree.ts";

const DIALOG = "dialog,[aria-modal=true],[role=dialog],[role=alertdialog]";

/** The page's modal dialog that an element is behind. One in a shadow root is found by the focus that it takes. */
export function modalOver(element: Element, last: Element | undefined): Element | undefined {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement && !isAssistant(focused))
    focused = focused.shadowRoot.activeElement;
  const aroundFocus = closest(focused, (outer) => outer.matches(DIALOG));
  const dialogs = new Set([...document.querySelectorAll(DIALOG), last, aroundFocus]);
  const modal = topModal([...dialogs].filter((one): one is Element => Boolean(one?.isConnected)));
  return modal && !contains(modal, element) ? modal : undefined;
}
