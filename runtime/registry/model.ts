import type { Fault } from "../../protocol/index.ts";
import type { RecordSource, Scope, ScopeOptions, Tool, ToolOptions } from "../types.ts";

/** Holds a declaration's current value, so that a re-render can replace it without a new catalog. */
export interface Slot<T> {
  value: T;
}

/** What one element declares. */
export interface Declared {
  tools?: Iterable<Slot<Tool>>;
  record?: Slot<RecordSource>;
  scope?: Slot<Scope>;
}

export interface Region {
  id: string;
  element: Element;
  slot: Slot<Scope>;
  parent?: Region;
  /** The ids from the outermost region to this one. */
  path: string[];
}

export interface Row {
  id: string;
  element: Element;
  region?: Region;
  /** Absent for a row in markup, whose fields are elements. */
  slot?: Slot<RecordSource>;
  fieldElements: Element[];
  actions: Action[];
  /** What a row in markup held when it was last read. A mutation inside it takes this away. */
  reading?: Reading;
  /** Set if nothing but its own fields and actions is inside it, so that the next catalog can take it as it is. */
  plain?: { actions: Action[]; size: number };
}

export interface RecordContent {
  label?: string;
  fields: Record<string, unknown>;
}

export interface Reading {
  content: RecordContent;
  /** The fields that change silently, and the values that they had. */
  watched: Element[];
  had: unknown[];
}

export interface Action {
  capability: string;
  slot: Slot<Tool>;
  /** Absent for a function tool. */
  element?: Element;
  row?: Row;
  region?: Region;
  /** Another action has the same id, so nobody can say which one is meant. */
  ambiguous?: boolean;
}

/** The actions of one capability: a single one, or one for each row. */
export interface Family {
  id: string;
  actions: Action[];
}

/** A live region, or a control that may be invalid. */
export interface FeedbackElement {
  element: Element;
  region?: Region;
  row?: Row | null;
  /** The one around it. */
  outer?: FeedbackElement;
  holdsRecords?: boolean;
}

/** Everything that is declared, in the page's order. It is rebuilt when declarations come, go or move. */
export interface Catalog {
  regions: Map<string, Region>;
  rows: Row[];
  rowById: Map<string, Row>;
  families: Map<string, Family>;
  /** The capability that the last describe was focused on. */
  focus?: string;
  stateElements: Element[];
  feedbackElements: FeedbackElement[];
  dialogs: Element[];
  forms: HTMLFormElement[];
  /** Password fields, and other fields that are marked sensitive. */
  passwords: HTMLInputElement[];
  faults: (Fault & { element?: Element })[];
  /** How many elements were walked. */
  size: number;
}

export const toolOf = ({ slot: { value } }: Pick<Action, "slot">): ToolOptions =>
  typeof value === "string" ? { desc: value } : value;

export const scopeOf = ({ slot: { value } }: Pick<Region, "slot">): ScopeOptions =>
  typeof value === "string" ? { id: value } : value;

export const idOf = ({ capability, row }: Action): string => (row ? `${capability}@${row.id}` : capability);
