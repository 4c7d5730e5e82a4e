// Finds a page's lists: its tables, and other structure that repeats.
import { descendants, textOf } from "../../../runtime/dom/tree.ts";
import { cellsOf, headerRowOf, TABLES } from "../packs/names";
import { isFurniture, isMenu } from "./furniture";
import { classesOf, isShown, selectorFor } from "./selectors";

const MOST_LISTS = 5;
const FIELDS =
  "input:not([type=hidden],[type=checkbox],[type=radio],[type=submit],[type=button]),select,textarea";

export interface List {
  select: string;
  rows: Element[];
  /** It is a table whose columns have headings. */
  hasHeadings: boolean;
}

function tableOf(table: Element): List | undefined {
  const header = headerRowOf(table);
  const isRow = (row: Element) =>
    row !== header &&
    row.closest(TABLES) === table &&
    !row.closest("thead,tfoot") &&
    cellsOf(row).length > 1 &&
    isShown(row);
  const rows = [...table.querySelectorAll("tr,[role=row]")].filter(isRow);
  // A form that is laid out as a table has a label and a field in each row.
  const isField = (row: Element) =>
    row.querySelector(FIELDS) && (!header?.closest("thead") || row.querySelector("label[for]"));
  const isForm = rows.filter(isField).length > rows.length / 2;
  if (!header || rows.length === 0 || isForm) return undefined;
  const part =
    table.localName === "table" ? "> tbody > tr:has(> td)" : "[role=row]:not(:has([role=columnheader]))";
  return { select: `${selectorFor(table)} ${part}`, rows, hasHeadings: true };
}

const kindOf = (element: Element): string =>
  element.localName +
  (element.matches("li,tr,dt")
    ? ""
    : classesOf(element)
        .slice(0, 1)
        .map((name) => `.${CSS.escape(name)}`)
        .join(""));

function isItem(element: Element): boolean {
  const isControl = element.matches(
    "a,button,label,option,input,span,h1,h2,h3,h4,h5,h6,p,td,th,script,style,fieldset,form",
  );
  const isOfForm = element.querySelector(FIELDS) && !element.querySelector("button,a[href]");
  return (
    !isControl &&
    !isOfForm &&
    !element.querySelector("label[for],h1,table") &&
    textOf(element) !== "" &&
    isShown(element)
  );
}

function repeatsIn(parent: Element): { kind: string; rows: Element[] } | undefined {
  if (parent.childElementCount === 0 || parent.closest("select,svg")) return undefined;
  const groups = [...Map.groupBy([...parent.children], kindOf)].sort(([, a], [, b]) => b.length - a.length);
  const [kind = "", all = []] = groups[0] ?? [];
  const hasId = all.every((row) => row.getAttributeNames().some((name) => /^data-.*id$/.test(name)));
  const least = hasId ? 1 : /^(li|tr|dt|article)\b|\./.test(kind) ? 2 : 3;
  if (all.length < least) return undefined;
  const rows = all.filter(isItem);
  const shapeOf = (row: Element) => row.firstElementChild?.localName;
  const isAlike = rows.filter((row) => shapeOf(row) === shapeOf(rows[0] as Element)).length > rows.length / 2;
  return rows.length >= Math.max(least, all.length * 0.7) && isAlike && !isMenu(parent)
    ? { kind, rows }
    : undefined;
}

/** The largest first. No list is inside another. */
export function findLists(): List[] {
  const everything = descendants(document.body, "*");
  const lists = everything
    .filter((element) => element.matches(TABLES) && isShown(element) && !isFurniture(element))
    .flatMap((table) => tableOf(table) ?? []);
  const weightOf = (rows: Element[]) =>
    rows.length * (1 + Math.min(rows[0]?.querySelectorAll("a[href],button,input").length ?? 0, 3));
  const repeats = everything
    .flatMap((parent) => repeatsIn(parent) ?? [])
    .sort((a, b) => weightOf(b.rows) - weightOf(a.rows));
  for (const { kind, rows } of repeats) {
    const parent = rows[0]?.parentElement as Element;
    const overlaps = (list: List) =>
      list.rows.some((row) => row.contains(parent)) ||
      rows.some((row) => row.contains(list.rows[0] as Element));
    if (lists.length < MOST_LISTS && !lists.some(overlaps))
      lists.push({ select: `${selectorFor(parent)} > ${kind}`, rows, hasHeadings: false });
  }
  return lists.sort((a, b) => weightOf(b.rows) - weightOf(a.rows)).slice(0, MOST_LISTS);
}
