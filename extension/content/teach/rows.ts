// Drafts a list's rule: its rows' id, label, fields and actions.
import type { PackRule } from "../../../protocol";
import { textOf } from "../../../runtime/dom/tree.ts";
import { textHolders } from "../../../runtime/dom/values.ts";
import { accessibleName, cellsOf } from "../packs/names";
import { isSecret, readData, selectIn } from "../packs/reading";
import { CONTROLS } from "./controls";
import type { List } from "./lists";
import { idReading } from "./row-ids";
import { classesOf, partSelector } from "./selectors";
import { Ids, kindOf, lasting } from "./words";

const [SAMPLED_ROWS, MOST_FIELDS, MOST_TOOLS] = [30, 12, 8];

const partsIn = (rows: Element[], select: string): Element[] => rows.flatMap((row) => selectIn(row, select));

export function fieldRule(element: Element, row: Element, { rows }: List, names: Ids): PackRule {
  const heading = cellsOf(row).includes(element) ? accessibleName(element) : "";
  const isBox = element.matches("input");
  const name = /[\p{L}\p{N}]/u.test(heading)
    ? heading
    : heading === "#"
      ? "number"
      : (classesOf(element).at(-1) ?? (isBox ? "checked" : "text"));
  return {
    select: partSelector(element, row, rows.slice(0, SAMPLED_ROWS)),
    field: names.from(name),
    named: lasting(heading),
  };
}

function fieldsOf(list: List): PackRule[] {
  const rows = list.rows.slice(0, SAMPLED_ROWS);
  const [row] = rows as [Element];
  const holders = textHolders(row).filter((one) => !one.closest("button,[role=button],select"));
  const outermost = holders.filter((one) => !holders.some((other) => other !== one && other.contains(one)));
  const parts = list.hasHeadings
    ? cellsOf(row).filter(accessibleName)
    : [...outermost, ...row.querySelectorAll("input[type=checkbox]:not([name])")];
  const names = new Ids();
  return parts
    .map((part) => fieldRule(part, row, list, names))
    .filter(({ select }) => {
      const values = partsIn(rows, select).map((one) => readData(undefined, one));
      // A column of the same links or buttons in each row holds no data.
      const isControls =
        rows.length > 1 && new Set(values).size === 1 && partsIn(rows, `${select} :is(a,button)`).length > 0;
      return (list.hasHeadings || values.some((value) => value !== "" && value !== undefined)) && !isControls;
    })
    .slice(0, MOST_FIELDS);
}

/** The words that all the names begin with. */
function sharedStart(names: string[]): string {
  const [first = [], ...others] = names.map((name) => name.split(" "));
  const end = first.findIndex((word, index) => others.some((other) => other[index] !== word));
  return first.slice(0, end < 0 ? undefined : end).join(" ");
}

/** A control's name is the same in each row, begins the same, or is the row's own, as that of its title's link is. */
export function rowToolRule(
  control: Element,
  row: Element,
  { rows: all }: List,
  ids: Ids,
  label?: string,
): PackRule {
  const rows = all.slice(0, SAMPLED_ROWS);
  const select = partSelector(control, row, rows);
  const names = partsIn(rows, select).map(accessibleName);
  const isTitle =
    control.matches("a[href]") &&
    label !== undefined &&
    textOf(control) !== "" &&
    selectIn(row, label).some((one) => one.contains(control) || control.contains(one));
  const shared = sharedStart(names);
  // "Delete Ann" and "Delete Bo" differ as titles do, and are none.
  const kind = kindOf(control, shared);
  const isOwn =
    !shared ||
    (kind === kindOf(control, "") &&
      (isTitle || (control.matches("a[href]") && textOf(control) !== "" && new Set(names).size > 1)));
  const named = isOwn ? undefined : lasting(names.every((name) => name === shared) ? shared : `${shared} *`);
  const heading = control.closest("td,th") && accessibleName(control.closest("td,th") as Element);
  const usual = control.matches("a[href]")
    ? isTitle || !heading
      ? "Open"
      : `Open its ${heading}`
    : control.matches("[type=checkbox]")
      ? "Tick or untick"
      : heading || "Press";
  const words = isOwn ? usual : shared;
  return {
    select,
    tool: ids.from(words),
    desc: `${words.replace(/[\s:–-]+$/, "")} (one row)`,
    kind,
    named,
    column: isOwn && heading ? lasting(heading) : undefined,
  };
}

/** The field that tells the rows apart best. */
function labelOf(rows: Element[], fields: PackRule[]): string | undefined {
  const scoreOf = ({ select }: PackRule) => {
    const parts = partsIn(rows, select);
    const texts = new Set(parts.map(textOf).filter((text) => /\p{L}{2}/u.test(text)));
    const isLink = parts[0]?.matches("a[href],:has(a[href]),h1,h2,h3,h4,h5");
    return (
      (texts.size / rows.length) *
      (isLink ? 2 : 1) *
      (1 + Math.min([...texts].join("").length / rows.length, 30) / 300)
    );
  };
  return fields.toSorted((a, b) => scoreOf(b) - scoreOf(a))[0]?.select;
}

export function listRule(list: List, ids: Ids): PackRule | undefined {
  const [rows, fields] = [list.rows.slice(0, SAMPLED_ROWS), fieldsOf(list)];
  const label = labelOf(rows, fields);
  const record = idReading(list.rows, [...(label ? [label] : []), ...fields.map(({ select }) => select)]);
  if (!record) return undefined;
  const [tools, covered] = [[] as PackRule[], new Set<Element>()];
  for (const row of rows) {
    const title = label ? selectIn(row, label)[0] : undefined;
    const link = title?.closest("a") ?? title?.querySelector("a");
    for (const control of row.querySelectorAll(CONTROLS)) {
      if (link && control !== link && (control as HTMLAnchorElement).href === link.href) continue;
      if (covered.has(control) || isSecret(control) || tools.length >= MOST_TOOLS) continue;
      const tool = rowToolRule(control, row, list, ids, label);
      const parts = partsIn(rows, tool.select);
      for (const part of parts) covered.add(part);
      tools.push(parts.length < rows.length ? { ...tool, optional: true } : tool);
    }
  }
  const from = label && label !== ":scope" ? { from: label } : {};
  return { select: list.select, record, label: from, declare: [...fields, ...tools] };
}
