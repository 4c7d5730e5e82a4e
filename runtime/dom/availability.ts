import { comboboxOf, controlOf } from "./controls.ts";
import { isBehind } from "./layers.ts";
import { faceOf, isDisplayed } from "./sight.ts";
import { closest, textOf } from "./tree.ts";

/** Why a person cannot see an element at all, wherever they scroll. */
export function whyHidden(element: Element): string | undefined {
  if (!element.isConnected) return GONE;
  // A modal dialog escapes an inert ancestor.
  const barrier = closest(element, (outer) => outer.matches(":modal,[inert],[hidden],[aria-hidden=true]"));
  if (barrier && !barrier.matches(":modal"))
    return barrier.matches("[inert]") ? "It is inert." : "It is hidden.";
  return isDisplayed(element) ? undefined : "It is not displayed.";
}

export const GONE = "It is not on the page.";
export const BEHIND_MODAL = "It is behind a dialog, which must be closed first.";

/** Why a person could not work an element, apart from where it is scrolled to and what covers it. */
export function whyUnusable(
  element: Element,
  modal: Element | undefined,
  mayShow: (face: Element) => boolean,
): string | undefined {
  if (element.isConnected && isBehind(element, modal)) return BEHIND_MODAL;
  const face = faceOf(element);
  const hidden = whyHidden(face);
  if (hidden && (isDisplayed(face) || !mayShow(face))) return hidden;
  const control = controlOf(element);
  if (closest(control, (outer) => outer.matches("[aria-disabled=true]")) || control.matches(":disabled")) {
    const title = element.getAttribute("title");
    return title ? `It is disabled: ${title}` : "It is disabled.";
  }
  return control.matches("input[readonly],textarea[readonly]") && !comboboxOf(control)
    ? "It is read-only."
    : undefined;
}

/** Names a cover by its kind alone: its text was never declared. */
export const coveredBy = (cover: Element): string =>
  `It is covered by another element (<${cover.localName}>).`;

/** The name that a person reads beside a control. */
export function nameOf(control: Element): string | undefined {
  const label = (control as HTMLInputElement).labels?.[0];
  return control.ariaLabel || (label && textOf(label)) || undefined;
}
