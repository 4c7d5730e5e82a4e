// What lies over the page: modal dialogs, popups, and toasts that pass.
import { boxOf, isDisplayed } from "./sight.ts";
import { closest, contains, elementAt } from "./tree.ts";

export const POPUP_ROLES = ["dialog", "alertdialog", "menu", "listbox"];
/** Confirm popovers call themselves tooltips. */
export const POPUP = `dialog,[aria-modal=true],[role=tooltip]:has(button),${POPUP_ROLES.map((role) => `[role=${role}]`)}`;
const SHUT_OFF = "[inert],[aria-hidden=true]";
const LIVE = "[role=status],[role=alert],[aria-live]";

export const isFixed = (element: Element): boolean => getComputedStyle(element).position === "fixed";

/** The modal dialog that is on top, if one is open. */
export function topModal(dialogs: readonly Element[]): Element | undefined {
  const open = dialogs.filter(
    (dialog) => dialog.matches(":modal") || (isOnScreen(dialog) && actsAsModal(dialog)),
  );
  if (open.length < 2) return open[0];
  // Only a hit tells in which order several were opened: the top one's backdrop covers the corner.
  const hit = elementAt(1, 1);
  return (
    open.findLast((dialog) => hit !== null && contains(hit, dialog) && hit.matches(":modal")) ??
    open.findLast(
      (dialog) =>
        !open.some((outer) => outer !== dialog && contains(outer, dialog) && dialog.ariaModal !== "true"),
    )
  );
}

/** Closed drawers often keep `aria-modal`, and are only moved aside or hidden from ARIA. */
function isOnScreen(dialog: Element): boolean {
  if (!isDisplayed(dialog) || closest(dialog, (outer) => outer.matches(SHUT_OFF))) return false;
  const { left, top, right, bottom } = dialog.getBoundingClientRect();
  return right > 0 && bottom > 0 && left < innerWidth && top < innerHeight;
}

/** Without `aria-modal`, a library takes the rest of the page from the pointer, or from screen readers. */
function actsAsModal(dialog: Element): boolean {
  if (dialog.ariaModal === "true") return true;
  if (!closest(dialog, isFixed)) return false;
  const takesPointer = (element: Element) => getComputedStyle(element).pointerEvents !== "none";
  if (!takesPointer(document.body)) return takesPointer(dialog);
  const page = [...document.body.children].filter((part) => !isFixed(part) && boxOf(part).height > 0);
  return page.length > 0 && page.every((part) => part.matches(SHUT_OFF));
}

/** Whether a modal keeps an element from a person. A popup of its own is often rendered outside it, and above it. */
export function isBehind(element: Element, modal: Element | undefined): boolean {
  if (!modal || contains(modal, element)) return false;
  const popup = element.closest(POPUP);
  if (!popup || contains(popup, modal)) return true;
  const { left, top, width, height } = boxOf(popup);
  const hit = elementAt(left + width / 2, top + height / 2);
  return !hit || !contains(popup, hit);
}

/** Whether a cover is a tooltip or a toast, which a person would wait out. */
export function isPassing(cover: Element, target: Element): boolean {
  if (cover.closest("[role=tooltip]")) return true;
  const layer = closest(cover, isFixed);
  const isSmall = 3 * boxOf(cover).height < innerHeight;
  const isLive = (live: Element | null) => live !== null && !contains(live, target);
  return (
    layer !== undefined &&
    !contains(layer, target) &&
    isSmall &&
    (isLive(cover.closest(LIVE)) || isLive(cover.querySelector(LIVE)))
  );
}
