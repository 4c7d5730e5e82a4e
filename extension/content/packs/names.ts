// The name by which a pack knows that an element is still the one that it was written for.
import { computeAccessibleName } from "dom-accessibility-api";
import { textOf } from "../../../runtime/dom/tree.ts";

export const CELLS = "td,th,[role=cell],[role=gridcell],[role=rowheader],[role=columnheader]";
export const TABLES = "table,[role=table],[role=grid],[role=treegrid]";
const HEADERS = "th,[role=columnheader]";

/** Without the marks of a label, such as a required field's star. */
export const tidy = (name: string): string => name.replace(/\s+/g, " ").replace(/^[ *]+|[ :：*]+$/g, "");

export const cellsOf = (row: Element): Element[] => [...row.children].filter((cell) => cell.matches(CELLS));

/** The row that names a table's columns. */
export function headerRowOf(table: Element | null): Element | undefined {
  for (const row of table?.querySelectorAll("tr,[role=row]") ?? []) {
    const cells = cellsOf(row);
    const headers = cells.filter((cell) => cell.matches(`${HEADERS},thead td`));
    if (headers.length > 1 && headers.length >= cells.length - 1 && !row.querySelector(":scope>[scope=row]"))
      return row;
    if (cells.length > 1) return undefined;
  }
  return undefined;
}

/** A cell once for each column that it spans. */
const columnsOf = (row: Element): Element[] =>
  cellsOf(row).flatMap((cell) => Array<Element>((cell as HTMLTableCellElement).colSpan ?? 1).fill(cell));

function headingOf(cell: Element): string {
  const header = headerRowOf(cell.closest(TABLES));
  const heading =
    header && cell.parentElement && columnsOf(header)[columnsOf(cell.parentElement).indexOf(cell)];
  // Sorting adds an arrow or a rank.
  return heading ? textOf(heading).replace(/^[^\p{L}#%]+|[↑↓▲▼△▽▴▾⬆⬇]/gu, "") : "";
}

/** An element's accessible name or, for a table's cell, the heading of its column. */
export function accessibleName(element: Element): string {
  if (element.matches(CELLS)) return tidy(headingOf(element));
  const options = {
    hidden: !element.checkVisibility({ visibilityProperty: true }),
    computedStyleSupportsPseudoElements: false,
  };
  return tidy(computeAccessibleName(element, options) || (element.getAttribute("placeholder") ?? ""));
}
