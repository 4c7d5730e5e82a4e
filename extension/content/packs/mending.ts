// Says how a page has ceased to fit a pack. The page's own new words were never declared, so they are not told.
import type { PackControl, PackRule } from "../../../protocol";
import { isSelector } from "../../../runtime/adapters/markup.ts";
import type { Applied, Found } from "./matching";
import { CELLS } from "./names";
import { isNamed, selectIn } from "./reading";

export const needsMending = (cause: string): string => `The pack needs mending: ${cause}.`;

export const NOTHING = "its control is not on the page";
export const NO_ROWS = "its list has no rows, or is not on the page";

/** The marks by which frameworks have a link send a write. */
export const WRITING_LINKS =
  "[data-confirm],[data-method]:not([data-method=get i]),[data-turbo-method],[hx-delete],[hx-post]";

/** Why some elements are not the one control that a rule means. */
export function whyNotOne(elements: Element[], named: string | undefined): string | undefined {
  const [first] = elements;
  if (!first) return NOTHING;
  if (elements.length > 1) return `${elements.length} elements match where one is meant`;
  return isNamed(first, named) ? undefined : `its control is no longer named "${named}"`;
}

/** A control that has each row's own name is known only by its place, which another may take. */
export function whyDisplaced(element: Element, { column, named, kind }: PackRule): string | undefined {
  const cell = element.closest(CELLS);
  if (column && !(cell && isNamed(cell, column))) return `its control is no longer in the column "${column}"`;
  return kind === "read" && !named && element.matches(WRITING_LINKS)
    ? "its control no longer only reads"
    : undefined;
}

export const controlsOf = ({ select, anywhere }: PackControl, { element }: Found): Element[] =>
  selectIn(anywhere ? element.ownerDocument : element, select);

/** Whether a rule may find nothing, by its own word or because an optional one around it has. */
export function isExcused({ rule, outer }: Applied): boolean {
  const isOccasional = (rule.severity || rule.ignore) && !rule.tool;
  return Boolean(rule.optional || isOccasional || (outer?.found.length === 0 && isExcused(outer)));
}

export const whyEmpty = ({ rule }: Applied): string =>
  rule.select.split(">>>").every((part) => isSelector(part.replace(/^\s*>/, "")))
    ? rule.record
      ? NO_ROWS
      : NOTHING
    : "its selector is not CSS";
