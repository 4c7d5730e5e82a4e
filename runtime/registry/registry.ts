import { MARKUP_ATTRIBUTES } from "../adapters/markup.ts";
import { elementOf } from "../dom/handles.ts";
import { eachChild, parentOf } from "../dom/tree.ts";
import type {
  FeedbackSource,
  FunctionTool,
  PlingOptions,
  RecordSource,
  Scope,
  ScopeOptions,
  Tool,
  Undo,
} from "../types.ts";
import { buildCatalog } from "./catalog.ts";
import { HoverTrials } from "./hover-trials.ts";
import { type Catalog, type Declared, type Row, type Slot, toolOf } from "./model.ts";
import { recordId } from "./records.ts";
import { Vault } from "./sensitive.ts";

const ATTRIBUTES = [
  ...MARKUP_ATTRIBUTES,
  "data-pling-severity",
  ...["role", "aria-live", "aria-invalid", "aria-modal", "contenteditable", "type", "autocomplete", "slot"],
];
/** Text and the last two attributes change what a row holds, and leave the catalog as it is. */
const WATCHED = {
  childList: true,
  subtree: true,
  characterData: true,
  attributeFilter: [...ATTRIBUTES, "hidden", "data-pling-value"],
};

/** Up to this many elements, a walk is cheap enough to repeat for every request. */
const SMALL_PAGE = 1500;

/**
 * Holds what a page declares. Declarations hang on their elements weakly, and the catalog over them is
 * built only when a request needs it and dropped at the first change. So an idle page does no work, and
 * a removed element is not kept.
 */
export class Registry {
  options: PlingOptions;
  vault = new Vault();
  hoverTrials = new HoverTrials();
  states = new Set<Slot<unknown> & { key: string }>();
  feedbackSources = new Set<Slot<FeedbackSource>>();
  /** Called when a declaration is made, and when a catalog that was in use goes stale. */
  onChange?: (stale: boolean) => void;
  #declared = new WeakMap<Element, Declared>();
  #functions = new Set<Slot<Tool>>();
  /** Declarations on something that is no element, and holds none. */
  #misplaced = new Set<Slot<unknown> & { kind: string }>();
  #built?: Catalog;
  #observer?: MutationObserver;

  constructor(options: PlingOptions) {
    this.options = { ...options };
  }

  tool(ref: unknown, value: Tool): Undo<Tool> {
    const declared = this.#on(ref);
    if (!declared) return this.#misplace("tool", value);
    declared.tools ??= new Set();
    return this.keep(declared.tools as Set<Slot<Tool>>, { value }, toolKey);
  }

  action(value: FunctionTool): Undo<FunctionTool> {
    return this.keep(this.#functions, { value }, toolKey);
  }

  record(ref: unknown, value: RecordSource): Undo<RecordSource> {
    return this.#attach(ref, "record", value, recordId);
  }

  scope(ref: unknown, value: Scope): Undo<Scope> {
    return this.#attach(ref, "scope", value, (scope) => (scope as ScopeOptions).id ?? scope);
  }

  /** An element is at most one record and one region. */
  #attach<T>(ref: unknown, kind: "record" | "scope", value: T, keyOf: (value: T) => string): Undo<T> {
    const slot = { value };
    const declared = this.#on(ref) as Record<string, unknown> | undefined;
    if (!declared) return this.#misplace(kind, value);
    declared[kind] = slot;
    return this.#track(slot, keyOf, () => {
      if (declared[kind] === slot) delete declared[kind];
    });
  }

  #misplace<T>(kind: string, value: T): Undo<T> {
    return this.keep<unknown, Slot<unknown> & { kind: string }>(this.#misplaced, { kind, value });
  }

  /** Adds a declaration to those of its kind. */
  keep<T, S extends Slot<T>>(set: Set<S>, slot: S, keyOf: (value: T) => string = () => ""): Undo<T> {
    set.add(slot);
    return this.#track<T>(slot, keyOf, () => set.delete(slot));
  }

  /** The current catalog. `thorough` also notices what no observer reports, such as a late shadow root. */
  catalog(thorough = false): Catalog {
    this.#review(this.#observer?.takeRecords() ?? []);
    const { size = 0, rows } = this.#built ?? {};
    if ((thorough && size < SMALL_PAGE) || rows?.some(isRecycled)) this.#built = undefined;
    if (this.#built) return this.#built;
    this.#observer ??= new MutationObserver((mutations) => this.#review(mutations));
    this.#observer.observe(document, WATCHED);
    this.#built = buildCatalog({
      declared: this.#declared,
      functions: this.#functions,
      markup: this.options.markup === true,
      onShadowRoot: (root) => this.#observer?.observe(root, WATCHED),
    });
    for (const slot of this.#misplaced) {
      const id = keyIn(slot, nameOf);
      const message = `The ${slot.kind} was declared on something that is no element. Declare it on an element around the component.`;
      this.#built.faults.push({ code: "NOT_AN_ELEMENT", id, message });
    }
    return this.#built;
  }

  invalidate(): void {
    const stale = this.#built !== undefined;
    this.#built = undefined;
    if (stale) this.#observer?.disconnect();
    this.onChange?.(stale);
  }

  #on(ref: unknown): Declared | undefined {
    const element = keyIn({ value: ref }, elementOf);
    if (!element) return undefined;
    const declared = this.#declared.get(element) ?? {};
    this.#declared.set(element, declared);
    return declared;
  }

  /** `keyOf` gives what the catalog depends on; everything else is read from the slot when it is needed. */
  #track<T>(slot: Slot<T>, keyOf: (value: T) => string, remove: () => unknown): Undo<T> {
    let key = keyIn(slot, keyOf);
    this.invalidate();
    const undo = () => {
      remove();
      this.invalidate();
    };
    undo.update = (value: T) => {
      const before = key;
      slot.value = value;
      key = keyIn(slot, keyOf);
      if (key !== before) this.invalidate();
    };
    return undo;
  }

  #review(mutations: MutationRecord[]): void {
    for (const { target, attributeName, addedNodes, removedNodes } of mutations) {
      const readings = this.#built?.readings;
      if (!readings) return;
      const holders = [...addedNodes, ...removedNodes].some((node) => this.#holdsAnything(node));
      if (holders || ATTRIBUTES.includes(attributeName as string)) this.invalidate();
      for (let outer = target as Element | null; outer; outer = parentOf(outer)) readings.delete(outer);
    }
  }

  /** A clock's digits and a spinner come and go without costing a new catalog. */
  #holdsAnything(node: Node): boolean {
    if (!(node instanceof Element)) return false;
    let holds =
      this.#declared.has(node) ||
      node.shadowRoot !== null ||
      node.matches("dialog,form,slot,:not(:defined)") ||
      node.getAttributeNames().some((name) => ATTRIBUTES.includes(name));
    eachChild(node, (child) => (holds ||= this.#holdsAnything(child)), undefined);
    return holds;
  }
}

/** Whether a row's function or object now gives another record, which no observer reports. */
function isRecycled({ slot, id }: Row): boolean {
  return slot !== undefined && keyIn(slot, recordId) !== id;
}

function keyIn<T, K>({ value }: Slot<T>, keyOf: (value: T) => K): K | undefined {
  try {
    return keyOf(value);
  } catch {
    // The catalog reports the cause.
    return undefined;
  }
}

function nameOf(value: unknown): string {
  const { id, desc } = toolOf({ slot: { value: value as Tool } });
  return id ?? desc;
}

function toolKey(value: Tool): string {
  const { id, desc } = toolOf({ slot: { value } });
  return id && desc ? id : `\n${desc}`;
}
