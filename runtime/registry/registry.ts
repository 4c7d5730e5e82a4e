import { MARKUP_ATTRIBUTES } from "../adapters/markup.ts";
import { elementOf } from "../dom/handles.ts";
import { eachChild, parentOf } from "../dom/tree.ts";
import { Collections } from "../records/collections.ts";
import { Source } from "../records/source.ts";
import type {
  CollectionOptions,
  FeedbackSource,
  FunctionTool,
  PlingOptions,
  RecordSource,
  Scope,
  ScopeOptions,
  Tool,
  Undo,
} from "../types.ts";
import { buildCatalog, dropRow } from "./catalog.ts";
import { HoverTrials } from "./hover-trials.ts";
import { type Catalog, type Declared, type Row, type Slot, toolOf } from "./model.ts";
import { isRecycled, recordId } from "./records.ts";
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
/** After this many changes with no request, the page is no longer watched. */
const MOST_UNASKED = 2000;
const MOST_DROPPED = 10;

type OnElement = Declared & { element: Element };

/**
 * Holds what a page declares. Declarations hang on their elements weakly, and the catalog over them is
 * built only when a request needs it and dropped at the first change. The next one reuses the rows that have not
 * changed. So a page that nobody asks does no work, and a removed element is not kept.
 */
export class Registry {
  options: PlingOptions;
  vault = new Vault();
  hoverTrials = new HoverTrials();
  collections = new Collections();
  states = new Set<Slot<unknown> & { key: string }>();
  feedbackSources = new Set<Slot<FeedbackSource>>();
  /** Called when a declaration is made, and when a catalog that was in use goes stale. */
  onChange?: (stale: boolean) => void;
  #declared = new WeakMap<Element, OnElement>();
  #functions = new Set<Slot<Tool>>();
  /** Declarations on something that is no element, and holds none. */
  #misplaced = new Set<Slot<unknown> & { kind: string }>();
  #built?: Catalog;
  #known = new WeakMap<Element, Row>();
  /** Counts the changes since a catalog was last asked for. */
  #unasked = 0;
  #size = 0;
  #observer?: MutationObserver;

  constructor(options: PlingOptions) {
    this.options = { ...options };
  }

  tool(ref: unknown, value: Tool): Undo<Tool> {
    const declared = this.#on(ref);
    if (!declared) return this.#misplace("tool", value);
    declared.tools ??= new Set();
    return this.keep(declared.tools as Set<Slot<Tool>>, { value }, toolKey, declared);
  }

  collection<Item extends object>(value: CollectionOptions<Item>): Undo<CollectionOptions<Item>> {
    const source = new Source(value as CollectionOptions, this.vault);
    const keyOf = ({ id, actions }: CollectionOptions) => [id, actions?.map((action) => action.id)].join();
    return this.keep(this.collections.declared, source, keyOf) as Undo<object>;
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
    const declared = this.#on(ref);
    if (!declared) return this.#misplace(kind, value);
    Object.assign(declared, { [kind]: slot });
    const remove = () => declared[kind] === slot && delete declared[kind];
    return this.#track(slot, keyOf, remove, declared);
  }

  #misplace<T>(kind: string, value: T): Undo<T> {
    return this.keep<unknown, Slot<unknown> & { kind: string }>(this.#misplaced, { kind, value });
  }

  /** Adds a declaration to those of its kind. */
  keep<T, S extends Slot<T>>(
    set: Set<S>,
    slot: S,
    keyOf: (value: T) => string = () => "",
    on?: OnElement,
  ): Undo<T> {
    set.add(slot);
    return this.#track<T>(slot, keyOf, () => set.delete(slot), on);
  }

  /** The current catalog. `thorough` also notices what no observer reports, such as a late shadow root. */
  catalog(thorough = false): Catalog {
    this.#review(this.#observer?.takeRecords() ?? []);
    this.#unasked = 0;
    if (thorough && this.#size < SMALL_PAGE) this.#forgetRows();
    if (this.#built && !this.#built.rows.some(isRecycled)) return this.#built;
    this.#observer ??= new MutationObserver((mutations) => this.#review(mutations));
    this.#observer.observe(document, WATCHED);
    this.#built = buildCatalog({
      declared: this.#declared,
      functions: this.#functions,
      markup: this.options.markup === true,
      known: this.#known,
      onShadowRoot: (root) => this.#observer?.observe(root, WATCHED),
    });
    this.#size = this.#built.size;
    for (const slot of this.#misplaced) {
      const id = keyIn(slot, nameOf);
      const message = `The ${slot.kind} was declared on something that is no element. Declare it on an element around the component.`;
      this.#built.faults.push({ code: "NOT_AN_ELEMENT", id, message });
    }
    return this.#built;
  }

  /** Drops the catalog. With an element, the next one walks again only the rows around that. */
  invalidate(around?: Element): void {
    const stale = this.#built !== undefined;
    this.#built = undefined;
    if (around) this.#touch(around);
    this.onChange?.(stale);
  }

  /** Drops all that was learnt of the page, and stops watching it. */
  forget(): void {
    this.invalidate();
    this.#forgetRows();
    this.#observer?.disconnect();
    this.#observer = undefined;
  }

  #forgetRows(): void {
    [this.#built, this.#known] = [undefined, new WeakMap()];
  }

  #touch(element: Element): void {
    for (let outer = this.#observer && element; outer; outer = parentOf(outer) ?? undefined) {
      const row = this.#known.get(outer);
      if (row) row.reading = row.plain = undefined;
    }
  }

  #on(ref: unknown): OnElement | undefined {
    const element = keyIn({ value: ref }, elementOf);
    if (!element) return undefined;
    const declared = this.#declared.get(element) ?? { element };
    this.#declared.set(element, declared);
    return declared;
  }

  /** `keyOf` gives what the catalog depends on; everything else is read from the slot when it is needed. */
  #track<T>(slot: Slot<T>, keyOf: (value: T) => string, remove: () => unknown, on?: OnElement): Undo<T> {
    let key = keyIn(slot, keyOf);
    this.invalidate(on?.element);
    const undo = () => {
      remove();
      this.invalidate(on?.element);
    };
    undo.update = (value: T) => {
      const before = key;
      slot.value = value;
      key = keyIn(slot, keyOf);
      if (key !== before) this.invalidate(on?.element);
    };
    return undo;
  }

  #review(mutations: MutationRecord[]): void {
    for (const { target, attributeName, addedNodes, removedNodes } of mutations) {
      this.#unasked += 1 + addedNodes.length;
      if (!this.#built && this.#unasked > MOST_UNASKED) {
        this.forget();
        return;
      }
      const nodes = [...addedNodes, ...removedNodes];
      // Past a few, a new catalog is cheaper than mending this one.
      const catalog = this.#unasked < MOST_DROPPED && nodes.length === 1 && this.#built;
      const isDropped = catalog && dropRow(catalog, this.#known.get(removedNodes[0] as Element));
      if (isDropped) this.onChange?.(true);
      const holders = !isDropped && nodes.some((node) => this.#holdsAnything(node));
      if (this.#built && (holders || ATTRIBUTES.includes(attributeName as string))) this.invalidate();
      this.#touch(target as Element);
      // Nothing watched it while it was out of the page.
      for (const node of holders ? addedNodes : []) if (node instanceof Element) this.#forgetWithin(node);
    }
  }

  #forgetWithin(element: Element): void {
    this.#known.delete(element);
    eachChild(element, (child) => this.#forgetWithin(child), undefined);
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
