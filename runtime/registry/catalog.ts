import { declaredBy, marksOf } from "../adapters/markup.ts";
import { isPassword } from "../dom/controls.ts";
import { POPUP_ROLES } from "../dom/layers.ts";
import { eachChild, isAssistant } from "../dom/tree.ts";
import { causeOf } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import type { Scope } from "../types.ts";
import { fold, generalize, slug } from "./fold.ts";
import {
  type Action,
  type Catalog,
  type Declared,
  type Family,
  type FeedbackElement,
  idOf,
  type Region,
  type Row,
  type Slot,
  scopeOf,
  toolOf,
} from "./model.ts";
import { isRecycled, recordId, rowTexts } from "./records.ts";

/** Where the walk is: what encloses an element. */
interface Place {
  region?: Region;
  /** `null` inside a row that could not be used, whose actions must not pass for the page's own. */
  row?: Row | null;
  /** The row that takes field elements; a second view of a record does not. */
  owner?: Row;
  /** Inside `data-pling-ignore` or an editable element. */
  ignored?: boolean;
}

export interface Sources {
  declared: WeakMap<Element, Declared>;
  functions: Iterable<Action["slot"]>;
  markup: boolean;
  /** The rows of earlier catalogs, by their elements. */
  known: WeakMap<Element, Row>;
  onShadowRoot(root: ShadowRoot): void;
}

const FEEDBACK_ATTRIBUTES = ["aria-live", "aria-invalid", "data-pling-severity"];
const FEEDBACK_ROLES = ["alert", "status"];
const isId = (id: unknown): id is string => typeof id === "string" && id !== "" && id.length <= LIMIT.ID;

/** Walks the page once, in the order in which it is shown, and gathers what it declares. */
export function buildCatalog(sources: Sources): Catalog {
  const catalog: Catalog = {
    regions: new Map(),
    rows: [],
    rowById: new Map(),
    families: new Map(),
    stateElements: [],
    feedbackElements: [],
    dialogs: [],
    forms: [],
    passwords: [],
    faults: [],
    size: 0,
  };
  const actions: Action[] = [];
  /** The element being read, which the inspector shows with a fault. */
  let culprit: Element | undefined;
  /** The nearest live region around the element being read. */
  let live: FeedbackElement | undefined;
  /** Counts the faults, and the elements that may come to show something that no observer reports. */
  let oddities = 0;
  const fault = (code: string, id: string | undefined, message: string) => {
    oddities++;
    if (catalog.faults.length < LIMIT.FAULTS) catalog.faults.push({ code, id, message, element: culprit });
  };

  /** Whether an id can be used for a new region or record. */
  function isFree(
    kind: "region" | "record",
    id: string,
    element: Element,
    taken: Map<string, unknown>,
  ): boolean {
    if (!isId(id)) fault("MISSING_ID", undefined, `The ${kind} on <${element.localName}> ${NEEDS_ID}.`);
    else if (taken.has(id))
      fault(`DUPLICATE_${kind.toUpperCase()}_ID`, id, `Two ${kind}s have the id "${id}".`);
    else return true;
    return false;
  }

  function enterRegion(element: Element, slot: Slot<Scope>, place: Place): Place {
    const { id } = scopeOf({ slot });
    const parent = place.region;
    if (!isFree("region", id, element, catalog.regions)) return place;
    if (catalog.regions.size >= LIMIT.REGIONS) {
      fault("TOO_MANY", id, `A page has at most ${LIMIT.REGIONS} regions.`);
      return place;
    }
    const region = { id, element, slot, parent, path: [...(parent?.path ?? []), id] };
    catalog.regions.set(id, region);
    return { ...place, region };
  }

  function enterRow(
    element: Element,
    id: string,
    slot: Declared["record"],
    { region, ignored }: Place,
  ): Place {
    for (let around = live; around; around = around.outer) around.holdsRecords = true;
    if (!isFree("record", id, element, catalog.rowById))
      return { region, ignored, row: catalog.rowById.get(id) ?? null };
    const row: Row = { id, element, region, slot, fieldElements: [], actions: [] };
    catalog.rows.push(row);
    catalog.rowById.set(id, row);
    sources.known.set(element, row);
    return { region, ignored, row, owner: row };
  }

  /** Takes over a row in which nothing has changed, without walking it. */
  function reuse(element: Element, { region, ignored }: Place): boolean {
    const row = sources.known.get(element);
    if (
      !row?.plain ||
      ignored ||
      row.region?.id !== region?.id ||
      catalog.rowById.has(row.id) ||
      isRecycled(row)
    )
      return false;
    for (let around = live; around; around = around.outer) around.holdsRecords = true;
    catalog.rows.push(row);
    catalog.rowById.set(row.id, row);
    catalog.size += row.plain.size;
    row.region = region;
    row.actions = [];
    for (const action of row.plain.actions) {
      action.region = region;
      if (action.ambiguous) action.ambiguous = false;
      actions.push(action);
    }
    return true;
  }

  /** Counts all that a plain row has none of. */
  const extras = () =>
    oddities +
    catalog.regions.size +
    catalog.rows.length +
    [
      catalog.stateElements,
      catalog.feedbackElements,
      catalog.dialogs,
      catalog.forms,
      catalog.passwords,
    ].reduce((sum, { length }) => sum + length, 0);

  function declare(element: Element, declared: Declared, outer: Place, markupId?: string): Place {
    let place = outer;
    culprit = element;
    try {
      if (declared.scope) place = enterRegion(element, declared.scope, place);
      const id = declared.record ? recordId(declared.record.value) : markupId;
      if (id !== undefined) place = enterRow(element, id, declared.record, place);
    } catch (thrown) {
      fault("GETTER_THREW", `<${element.localName}>`, `Reading it threw: ${causeOf(thrown)}`);
      return { region: place.region, ignored: place.ignored, row: null };
    }
    const { row, region } = place;
    if (row !== null) {
      for (const slot of declared.tools ?? []) actions.push({ capability: "", slot, element, row, region });
    }
    return place;
  }

  function visit(element: Element, outer: Place): void {
    if (reuse(element, outer) || isAssistant(element)) return;
    const [declared, outerLive, names] = [sources.declared.get(element), live, element.getAttributeNames()];
    const marks = sources.markup && !outer.ignored ? marksOf(element, names) : undefined;
    const start = (declared?.record ?? marks?.record) && [extras(), actions.length, catalog.size];
    catalog.size++;
    let place = declared ? declare(element, declared, outer) : outer;
    if (!outer.ignored) {
      if (marks) place = declare(element, declaredBy(element, marks), place, marks.record);
      if (marks?.field) place.owner?.fieldElements.push(element);
      if (marks?.state) catalog.stateElements.push(element);
      if (isFeedback(element, names)) {
        live = { element, region: place.region, row: place.row, outer: live };
        catalog.feedbackElements.push(live);
      }
      if (hidesContent(element, names)) place = { ...place, ignored: true };
    }
    const tag = element.localName;
    if (tag === "dialog" || (!outer.ignored && isPopup(element, names))) catalog.dialogs.push(element);
    if (tag === "form") catalog.forms.push(element as HTMLFormElement);
    if (tag === "input" && (isPassword(element) || names.includes("data-pling-sensitive")))
      catalog.passwords.push(element as HTMLInputElement);
    if (element.shadowRoot) sources.onShadowRoot(element.shadowRoot);
    if (element.shadowRoot || tag === "slot" || tag.includes("-")) oddities++;
    eachChild(element, visit, place);
    live = outerLive;
    const [extrasBefore = 0, firstAction, sizeBefore = 0] = start || [];
    if (start && !outer.ignored && place.owner?.element === element && extras() === extrasBefore + 1)
      place.owner.plain = { actions: actions.slice(firstAction), size: catalog.size - sizeBefore };
  }

  /** Finds an action's capability and row. It is false for one that cannot be used. */
  function identify(action: Action): boolean {
    const { id: declaredId, desc } = toolOf(action) ?? {};
    if (typeof desc !== "string" || !desc) {
      fault("MISSING_DESCRIPTION", declaredId, "The action needs a description.");
      return false;
    }
    const id = declaredId || deriveId(action, desc);
    const { capability, record } = fold(id, action.row?.id, (row) => catalog.rowById.has(row));
    if (!isId(capability) || capability.startsWith("pling_")) {
      fault("INVALID_ID", id, `The action ${NEEDS_ID}, not starting with pling_.`);
      return false;
    }
    if (record === undefined && id.includes("@")) {
      fault("ACTION_WITHOUT_RECORD", id, "There is no record with that id.");
    }
    if (record !== action.row?.id)
      action.row = record === undefined ? undefined : catalog.rowById.get(record);
    action.region ??= action.row?.region;
    action.capability = capability;
    return true;
  }

  function addAction(action: Action): void {
    const family = catalog.families.get(action.capability) ?? { id: action.capability, actions: [] };
    action.capability = family.id;
    const [first] = family.actions;
    let twin = action.row && first?.row ? undefined : first;
    for (const had of action.row?.actions ?? []) if (had.capability === family.id) twin ??= had;
    if (twin) {
      twin.ambiguous = true;
      fault("DUPLICATE_ACTION_ID", idOf(action), `Two actions have the id "${idOf(twin)}".`);
      return;
    }
    if (!first) catalog.families.set(family.id, family);
    family.actions.push(action);
    action.row?.actions.push(action);
  }

  visit(document.documentElement, {});
  for (const slot of sources.functions) actions.push({ capability: "", slot });
  for (const action of actions) {
    culprit = action.element;
    const [{ row }, odditiesBefore] = [action, oddities];
    try {
      if (action.capability || identify(action)) addAction(action);
    } catch (thrown) {
      fault("GETTER_THREW", undefined, `Reading it threw: ${causeOf(thrown)}`);
    }
    if (row && (oddities > odditiesBefore || action.row !== row)) row.plain = undefined;
  }
  return catalog;
}

const NEEDS_ID = `needs an id of 1 to ${LIMIT.ID} characters`;

/** The region is part of the id, so that two buttons both called Confirm stay apart. */
function deriveId({ row, region }: Action, description: string): string {
  const name = slug(row ? generalize(description, rowTexts(row)) : description);
  return region ? `${slug(region.id)}_${name}` : name;
}

function isFeedback(element: Element, names: string[]): boolean {
  if (FEEDBACK_ATTRIBUTES.some((name) => names.includes(name))) return true;
  return names.includes("role") && FEEDBACK_ROLES.includes(element.getAttribute("role") ?? "");
}

const isPopup = (element: Element, names: string[]): boolean =>
  names.includes("aria-modal") || (names.includes("role") && POPUP_ROLES.includes(element.role ?? ""));

const hidesContent = (element: Element, names: string[]): boolean =>
  names.includes("data-pling-ignore") ||
  (names.includes("contenteditable") && element.getAttribute("contenteditable") !== "false");

/** Takes a row that has left the page out of a catalog, unless anything else could depend on it. */
export function dropRow(catalog: Catalog, row: Row | undefined): boolean {
  const familyOf = ({ capability }: Action) => catalog.families.get(capability) as Family;
  const isAlone =
    row?.plain?.actions.length === row?.actions.length &&
    catalog.faults.length === 0 &&
    !row?.element.isConnected;
  if (!row?.plain || !isAlone || catalog.rowById.get(row.id) !== row) return false;
  // The first action of each capability settles its place among the others.
  if (row === catalog.rows[0] || row.actions.some((action) => familyOf(action).actions[0] === action))
    return false;
  const without = <T>(list: T[], item: T) => list.toSpliced(list.indexOf(item), 1);
  for (const action of row.actions) familyOf(action).actions = without(familyOf(action).actions, action);
  catalog.rows = without(catalog.rows, row);
  catalog.rowById.delete(row.id);
  catalog.size -= row.plain.size;
  return true;
}
