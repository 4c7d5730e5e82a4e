import { readMarkup } from "../adapters/markup.ts";
import { isPassword } from "../dom/controls.ts";
import { eachChild } from "../dom/tree.ts";
import { causeOf } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import type { Scope } from "../types.ts";
import { fold, generalize, slug } from "./fold.ts";
import {
  type Action,
  type Catalog,
  type Declared,
  idOf,
  type Region,
  type Row,
  type Slot,
  scopeOf,
  toolOf,
} from "./model.ts";
import { recordId, rowTexts } from "./records.ts";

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
  onShadowRoot(root: ShadowRoot): void;
}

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
  const fault = (code: string, id: string | undefined, message: string) => {
    if (catalog.faults.length < LIMIT.FAULTS) catalog.faults.push({ code, id, message });
  };

  function addRegion(element: Element, slot: Slot<Scope>, parent?: Region): Region | undefined {
    const id = scopeOf({ slot })?.id;
    if (!isId(id)) fault("MISSING_ID", undefined, `The region on <${element.localName}> ${NEEDS_ID}`);
    else if (catalog.regions.has(id)) fault("DUPLICATE_REGION_ID", id, `Two regions have the id "${id}".`);
    else if (catalog.regions.size >= LIMIT.REGIONS) fault("TOO_MANY", id, "A page has at most 100 regions.");
    else catalog.regions.set(id, { id, element, slot, parent, path: [...(parent?.path ?? []), id] });
    const region = catalog.regions.get(id);
    return region?.element === element ? region : parent;
  }

  function enterRow(
    element: Element,
    id: string,
    slot: Declared["record"],
    { region, ignored }: Place,
  ): Place {
    const known = catalog.rowById.get(id);
    if (!isId(id)) fault("MISSING_ID", undefined, `The record on <${element.localName}> ${NEEDS_ID}`);
    else if (known) fault("DUPLICATE_RECORD_ID", id, `Two records have the id "${id}".`);
    if (!isId(id) || known) return { region, ignored, row: known ?? null };
    const row: Row = { id, element, region, slot, fieldElements: [], actions: [] };
    catalog.rows.push(row);
    catalog.rowById.set(id, row);
    return { region, ignored, row, owner: row };
  }

  function declare(element: Element, declared: Declared, outer: Place, markupId?: string): Place {
    let place = outer;
    try {
      if (declared.scope) place = { ...place, region: addRegion(element, declared.scope, place.region) };
      const id = declared.record ? recordId(declared.record.value) : markupId;
      if (id !== undefined) place = enterRow(element, id, declared.record, place);
    } catch (thrown) {
      fault("GETTER_THREW", undefined, `The declaration on <${element.localName}> threw: ${causeOf(thrown)}`);
      return { region: place.region, ignored: place.ignored, row: null };
    }
    const { row, region } = place;
    if (row !== null) {
      for (const slot of declared.tools ?? []) actions.push({ capability: "", slot, element, row, region });
    }
    return place;
  }

  function visit(element: Element, outer: Place): void {
    catalog.size++;
    const declared = sources.declared.get(element);
    let place = declared ? declare(element, declared, outer) : outer;
    const names = element.getAttributeNames();
    if (!outer.ignored) {
      const marked = sources.markup ? readMarkup(element, names) : undefined;
      if (marked) place = declare(element, marked, place, marked.recordId);
      if (marked?.isField) place.owner?.fieldElements.push(element);
      if (marked?.isState) catalog.stateElements.push(element);
      if (isFeedback(element, names)) catalog.feedbackElements.push({ element, region: place.region });
      if (hidesContent(element, names)) place = { ...place, ignored: true };
    }
    const tag = element.localName;
    if (tag === "dialog" || (!outer.ignored && names.includes("aria-modal"))) catalog.dialogs.push(element);
    if (tag === "form") catalog.forms.push(element as HTMLFormElement);
    if (tag === "input" && isPassword(element)) catalog.passwords.push(element as HTMLInputElement);
    if (element.shadowRoot) sources.onShadowRoot(element.shadowRoot);
    eachChild(element, visit, place);
  }

  function addAction(action: Action): void {
    const { id: declaredId, desc } = toolOf(action) ?? {};
    if (typeof desc !== "string" || !desc) {
      fault("MISSING_DESCRIPTION", declaredId, `The action "${declaredId ?? ""}" needs a description.`);
      return;
    }
    const id = declaredId || deriveId(action, desc);
    const { capability, record } = fold(id, action.row?.id, (row) => catalog.rowById.has(row));
    if (!isId(capability) || capability.startsWith("pling_")) {
      fault("INVALID_ID", id, 'An action\'s id has at most 200 characters and does not start with "pling_".');
      return;
    }
    if (record === undefined && id.includes("@")) {
      fault("ACTION_WITHOUT_RECORD", id, `"${id}" names a row, but no record has that id.`);
    }
    if (record !== action.row?.id)
      action.row = record === undefined ? undefined : catalog.rowById.get(record);
    action.region ??= action.row?.region;
    const family = catalog.families.get(capability) ?? { id: capability, actions: [] };
    action.capability = family.id;
    const [first] = family.actions;
    const twin =
      action.row && first?.row ? action.row.actions.find((had) => had.capability === family.id) : first;
    if (twin) {
      twin.ambiguous = true;
      fault(
        "DUPLICATE_ACTION_ID",
        idOf(action),
        `Two actions have the id "${idOf(twin)}". Give each its own.`,
      );
      return;
    }
    if (!first) catalog.families.set(capability, family);
    family.actions.push(action);
    action.row?.actions.push(action);
  }

  visit(document.documentElement, {});
  for (const slot of sources.functions) actions.push({ capability: "", slot });
  for (const action of actions) {
    try {
      addAction(action);
    } catch (thrown) {
      fault("GETTER_THREW", undefined, `An action's declaration threw: ${causeOf(thrown)}`);
    }
  }
  return catalog;
}

const NEEDS_ID = "needs an id of 1 to 200 characters.";

/** The region is part of the id, so that two buttons both called Confirm stay apart. */
function deriveId({ row, region }: Action, description: string): string {
  const name = slug(row ? generalize(description, rowTexts(row)) : description);
  return region ? `${slug(region.id)}_${name}` : name;
}

function isFeedback(element: Element, names: string[]): boolean {
  if (names.includes("aria-live") || names.includes("aria-invalid")) return true;
  return names.includes("role") && FEEDBACK_ROLES.includes(element.getAttribute("role") ?? "");
}

const hidesContent = (element: Element, names: string[]): boolean =>
  names.includes("data-pling-ignore") ||
  (names.includes("contenteditable") && element.getAttribute("contenteditable") !== "false");
