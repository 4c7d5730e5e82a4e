import { closest, isAssistant } from "../../../runtime/dom/tree";
import { announcers } from "./announcers";

const LAYER =
  "dialog[open],[aria-modal=true],[role=dialog],[role=alertdialog],[role=menu],[role=tooltip],[popover]";
const OPERABLE = "button,a[href],input,[role=button]";

function isShown(layer: Element): boolean {
  if (!layer.checkVisibility({ visibilityProperty: true })) return false;
  const { left, top, right, bottom, width } = layer.getBoundingClientRect();
  const isBeside = width > 0 && (right <= 0 || left >= innerWidth);
  // A closed drawer is often only moved aside. A list in the page's flow may just be scrolled away.
  const isAway = layer.matches("[role=menu]") ? false : bottom < 0 || top > innerHeight;
  // Confirm popovers call themselves tooltips, and toasts are popovers too.
  const isOperable = !layer.matches("[role=tooltip],[popover]") || layer.querySelector(OPERABLE) !== null;
  return (
    !isBeside && !isAway && isOperable && !layer.matches("[aria-hidden=true],[role=status],[role=alert]")
  );
}

/** The dialogs, menus and popovers that are open. One in a shadow root is found by the focus that it takes. */
export function openLayers(): Element[] {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement && !isAssistant(focused))
    focused = focused.shadowRoot.activeElement;
  const aroundFocus = closest(focused, (outer) => outer.matches(LAYER));
  return [...announcers(LAYER), aroundFocus ?? []].flat().filter(isShown);
}

/** What has become of the layers that were open. */
export function layerChange(before: Element[]): "opened" | "closed" | undefined {
  const now = openLayers();
  // A page that renders anew replaces its standing menus, and opens nothing by that.
  const replaced = before.filter((layer) => !layer.isConnected && layer.matches("[role=menu]"));
  const came = now.filter((layer) => !before.includes(layer));
  if (came.some((layer) => !replaced.some(({ role }) => role === layer.role))) return "opened";
  return came.length === 0 && before.some((layer) => !isShown(layer)) ? "closed" : undefined;
}

/** Whether a dialog that has come waits for something, and does not merely tell of success with one button. */
export function isAnyAsking(before: Element[]): boolean {
  return openLayers().some((layer) => {
    const buttons = [...layer.querySelectorAll("button,[role=button]")].filter(({ textContent }) =>
      /\p{L}{2}/u.test(textContent ?? ""),
    );
    const hasField =
      layer.querySelector("input:not([type=hidden],[readonly]),select,textarea:not([readonly])") !== null;
    return (
      !before.includes(layer) && (hasField || buttons.length > 1 || /[?？؟]/.test(layer.textContent ?? ""))
    );
  });
}
