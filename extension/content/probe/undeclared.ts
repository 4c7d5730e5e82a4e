import type { Undeclared } from "../../../protocol";
import { nameOf } from "../../../runtime/dom/availability.ts";
import { isPassword } from "../../../runtime/dom/controls.ts";
import { faceOf, isDisplayed } from "../../../runtime/dom/sight.ts";
import { closest, descendants, textOf } from "../../../runtime/dom/tree.ts";
import type { Declarations } from "./declarations";
import { selectorOf } from "./selector";

const CONTROLS = `button,a[href],input:not([type=hidden]),select,textarea,summary,[contenteditable=""],[contenteditable=true],
  [role=button],[role=link],[role=checkbox],[role=switch],[role=tab],[role=menuitem],[role=combobox]`;
const MOST_LISTED = 100;

/** Never a control's value, which may be private. */
function nameFor(control: Element): string {
  const isField = control.matches("input,select,textarea,[contenteditable]");
  const names = [nameOf(control), !isField && textOf(control)];
  const attributes = ["placeholder", "title", "name"].map((name) => control.getAttribute(name));
  return ([...names, ...attributes].find(Boolean) || control.localName).slice(0, 80);
}

/** The controls that no action stands for. Those that repeat in rows are listed once. */
export function undeclaredControls({ actions, rows, withheld }: Declarations): Undeclared[] {
  const declared = new Set([...actions.map(({ element }) => element), ...withheld]);
  const rowElements = new Set(rows.map(({ element }) => element));
  const listed = new Map<unknown, Undeclared>();
  for (const control of descendants(document.documentElement, CONTROLS)) {
    // A row that is itself an action does not speak for the controls in it.
    const stands = (outer: Element): boolean =>
      declared.has(outer) && (outer === control || !rowElements.has(outer));
    if (closest(control, (outer) => stands(outer) || outer.hasAttribute("data-pling-ignore"))) continue;
    if (isPassword(control) || !isDisplayed(faceOf(control))) continue;
    const row = closest(control, (outer) => rowElements.has(outer));
    const place = row && descendants(row, CONTROLS).indexOf(control);
    const key = row ? `${row.className} ${place} ${control.localName}` : control;
    const had = listed.get(key);
    if (had) had.count = (had.count ?? 0) + 1;
    else if (listed.size < MOST_LISTED) {
      listed.set(key, { element: selectorOf(control), name: nameFor(control), count: row && 1 });
    }
  }
  return [...listed.values()];
}
