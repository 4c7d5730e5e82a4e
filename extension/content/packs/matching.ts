// Applies a pack's rules to one document, and says which elements each has found.
import type { PackRule } from "../../../protocol";
import { closest } from "../../../runtime/dom/tree.ts";
import type { RecordOptions } from "../../../runtime/types.ts";
import { holdsAt } from "./patterns";
import { IGNORED, isNamed, isSecret, readData, readId, readWords, selectIn } from "./reading";

/** A rule that holds at the document's address. */
export interface Applied {
  rule: PackRule;
  /** Where it stands in the file, such as declare[0].declare[2]. */
  place: string;
  outer?: Applied;
  found: Found[];
  /** It, or a rule around it, makes records. */
  isInRow: boolean;
}

export interface Found {
  element: Element;
  applied: Applied;
  parent?: Found;
  children: Found[];
  /** The record that it is, or is in. */
  row?: Row;
}

export interface Row {
  id: string;
  found: Found;
  fields: Found[];
}

/** These only take away or classify, so they are set as attributes, which the witness reads too. */
function mark(element: Element, { ignore, sensitive, severity }: PackRule, undos: (() => void)[]): void {
  for (const [key, value] of Object.entries({ ignore: ignore ? "" : undefined, sensitive, severity })) {
    const name = `data-pling-${key}`;
    if (value === undefined || element.hasAttribute(name)) continue;
    element.setAttribute(name, value);
    undos.push(() => element.removeAttribute(name));
  }
}

function find(root: Document, rules: PackRule[], at: URL, outer?: Applied): Applied[] {
  return rules.flatMap((rule, index) => {
    if (!holdsAt(rule.match, at)) return [];
    const place = `${outer ? `${outer.place}.` : ""}declare[${index}]`;
    const applied: Applied = {
      rule,
      place,
      outer,
      found: [],
      isInRow: Boolean(outer?.isInRow || rule.record),
    };
    for (const parent of outer?.found ?? [undefined]) {
      for (const element of selectIn(parent && !rule.anywhere ? parent.element : root, rule.select))
        applied.found.push({ element, applied, parent, children: [] });
    }
    return [applied, ...find(root, rule.declare ?? [], at, applied)];
  });
}

/** Where a rule that only hides text finds none, that text may now be anywhere in the elements around it. */
function unguarded({ rule, found, outer }: Applied, root: Document): Element[] {
  if (!rule.sensitive || rule.optional || rule.field || rule.state || found.length > 0) return [];
  return outer ? outer.found.map(({ element }) => element) : [root.documentElement];
}

/** Drops what is ignored, and a row with no id together with all inside it. */
function connect(all: Applied[]): void {
  const [kept, owners] = [new Set<Found | undefined>([undefined]), new Map<string, Applied>()];
  for (const [index, applied] of all.entries()) {
    const { record } = applied.rule;
    applied.found = applied.found.filter((found) => {
      if (!kept.has(found.parent) || found.element.parentElement?.closest(IGNORED)) return false;
      if (record) {
        const id = readId(record, found.element);
        if (!id) return false;
        // Two lists may well number their rows alike.
        const isTaken = (owners.get(id) ?? applied) !== applied;
        if (!isTaken) owners.set(id, applied);
        found.row = { id: isTaken ? `${id}~${index}` : id, found, fields: [] };
      }
      found.parent?.children.push(found);
      return kept.add(found);
    });
  }
}

/** As in markup, an element belongs to the nearest record around it. One that was sought anywhere belongs to its rule's. */
function joinRows(all: Applied[]): void {
  const everything = all.flatMap(({ found }) => found);
  const rows = new Map(everything.map(({ element, row }) => [row && element, row]));
  for (const found of everything) {
    const { element, parent, applied } = found;
    found.row ??= applied.rule.anywhere
      ? parent?.row
      : rows.get(closest(element, (outer) => rows.has(outer)));
    if (applied.rule.field) found.row?.fields.push(found);
  }
}

/** `undos` gets the way to take back each attribute that is set. */
export function applyRules(
  root: Document,
  rules: PackRule[],
  at: URL,
  undos: (() => void)[] = [],
): Applied[] {
  const all = find(root, rules, at);
  for (const { rule, found } of all) for (const { element } of found) mark(element, rule, undos);
  for (const element of all.flatMap((applied) => unguarded(applied, root)))
    mark(element, { select: "", sensitive: "hidden" }, undos);
  connect(all);
  joinRows(all);
  return all;
}

/** Its values are read when they are asked for, since a control's can change with no mutation. */
export function recordOf({
  id,
  found,
  fields,
}: Row): Required<Pick<RecordOptions, "fields">> & { id: string; label?: string } {
  const values = Object.create(null);
  for (const { element, applied } of fields) {
    const { field, value, named } = applied.rule;
    const name = readId(field, element);
    if (!name || name in values || isSecret(element)) continue;
    // A column that has moved must not pass for the one that stood there.
    const get = () => (isNamed(element, named) ? readData(value, element) : undefined);
    Object.defineProperty(values, name, { get, enumerable: true });
  }
  return {
    id,
    fields: values,
    get label() {
      return readWords(found.applied.rule.label, found.element);
    },
  };
}
