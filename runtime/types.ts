// The types that a site developer sees. They import nothing, so that the package's types stand alone.

/** Takes a declaration back. `update` replaces its value in place. */
export interface Undo<T> {
  (): void;
  update(value: T): void;
}

export type Kind = "read" | "write" | "danger";
export type Gesture = "click" | "fill" | "select" | "press" | "hover";

// biome-ignore lint/suspicious/noExplicitAny: the input has passed the tool's own schema, which types cannot see.
export type Input = Record<string, any>;

export type Schema = { [keyword: string]: unknown };

export interface Param {
  name: string;
  label?: string;
  type?: "string" | "number" | "integer" | "boolean";
  optional?: boolean;
  values?: readonly (string | number)[];
  min?: number;
  max?: number;
  minLength?: number;
  maxLength?: number;
  pattern?: string;
}

export interface Expectation {
  desc?: string;
  check(input: Input): unknown;
  /** In milliseconds. */
  timeout?: number;
}

export interface Step {
  /** An action's id, such as `remove@{{id}}`. */
  action: string;
  args?: Input;
  expect?: Expectation;
}

export interface ToolOptions {
  id?: string;
  desc: string;
  label?: string;
  kind?: Kind;
  confirm?: boolean | "always";
  action?: Gesture;
  params?: Schema | readonly Param[];
  /** `false`, or a text that gives the reason, makes the action unavailable. */
  available?(): boolean | string | null | undefined;
  expect?: Expectation;
  run?(input: Input): unknown;
  /** The element to act on, where it is not the declared one. A selector is sought inside that one. */
  target?: Element | string | (() => Element | null | undefined);
  /** The app's own way to bring the target into view. */
  reveal?(target: Element): unknown;
  handoff?: { reason: string; expect: Expectation };
  steps?: readonly Step[];
  examples?: readonly string[];
}

export type Tool = string | ToolOptions;
export type FunctionTool = ToolOptions & { id: string };

export interface RecordOptions {
  data?: object;
  id?: string | number;
  label?: string;
  /** The fields themselves, or the names of those to take from `data`. */
  fields?: object | readonly string[];
}

/** A row object with an `id`, its options, or a function that gives either afresh. */
export type RecordSource = RecordOptions | object | (() => RecordOptions | object);

export interface Condition {
  field: string;
  op: "eq" | "ne" | "lt" | "lte" | "gt" | "gte" | "contains" | "in";
  value: unknown;
}

/** What a server is asked. It gets `query`, `where` and `sort` only if its collection `applies` them. */
export interface ListRequest {
  query?: string;
  where?: readonly Condition[];
  sort?: { field: string; order?: "asc" | "desc" };
  /** The `next` of the page before. */
  // biome-ignore lint/suspicious/noExplicitAny: it is whatever the site's own `list` gave.
  cursor?: any;
  limit: number;
  signal: AbortSignal;
}

export interface ListPage<Row> {
  rows: readonly Row[];
  /** Left out on the last page. */
  next?: unknown;
  /** How many rows match, on all pages together. */
  total?: number;
}

/** An action on any row of a collection. It needs no element. */
export interface RowTool<Row>
  extends Pick<ToolOptions, "desc" | "label" | "kind" | "confirm" | "params" | "steps" | "examples"> {
  id: string;
  available?(row: Row): boolean | string | null | undefined;
  run?(input: Input, row: Row): unknown;
}

/** A list whose rows need not be in the DOM. Give either `rows`, or `list` and `get`. */
export interface CollectionOptions<Row extends object = Input> {
  id: string;
  label?: string;
  /** The names of the fields that an agent may see, or a function that gives them. All of a row's by default. */
  fields?: readonly string[] | ((row: Row) => object);
  /** The property that holds a row's id, if that is not `id`. */
  key?: string;
  rowLabel?(row: Row): string;
  rows?(): readonly Row[];
  list?(request: ListRequest): ListPage<Row> | Promise<ListPage<Row>>;
  get?(id: string): Row | null | undefined | Promise<Row | null | undefined>;
  applies?: readonly ("query" | "where" | "sort")[];
  /** Brings a row into the DOM, for the actions that are declared on its elements. */
  reveal?(row: Row): unknown;
  actions?: readonly RowTool<Row>[];
}

export interface ScopeOptions {
  id: string;
  label?: string;
  description?: string;
  role?: string;
  /** The app's own way to bring a target in this region into view. */
  reveal?(target: Element): unknown;
}

export type Scope = string | ScopeOptions;

export type Severity = "error" | "warning" | "info" | "success";

/** For each severity, a selector of its messages, or a test of a message's text. `alert()` has no element. */
export type MessageRules = Partial<Record<Severity, string | ((text: string, element?: Element) => unknown)>>;

export interface FeedbackItem {
  id?: string;
  message: string;
  severity?: Severity;
  field?: string;
  scope?: string;
}

type Said = FeedbackItem | string | false | null | undefined;
export type FeedbackSource = () => Said | readonly Said[];

export interface ConfirmRequest {
  id: string;
  description: string;
  kind: Kind;
  record?: { id: string; label?: string };
  input: Input;
  /** Aborts when the request is cancelled, so that the dialog can close. */
  signal: AbortSignal;
}

export interface PlingOptions {
  app?: string;
  /** The capabilities that an agent may see and invoke. All of them by default. */
  expose?: readonly string[] | ((capability: { id: string; kind: Kind }) => boolean);
  /** The page's own dialog. With it, the page asks the person, and the client does not. */
  confirm?(request: ConfirmRequest): boolean | Promise<boolean>;
  /** `false` announces nothing and answers no events. */
  surface?: boolean;
  /** Also reads `data-pling-*` attributes. */
  markup?: boolean;
  /** The router's name and parameters for the current page. */
  page?(): { name?: string; params?: object };
  /** Says which of the page's messages are errors, successes, warnings and information. */
  messages?: MessageRules;
  /** The longest wait, in milliseconds, for timers and requests that an action started. */
  settleTimeout?: number;
}

/** An element, or a component's handle that holds one. Anything else is reported as a fault. */
export type ElementSource = object | null | undefined;

export interface Pling {
  tool(element: ElementSource, tool: Tool): Undo<Tool>;
  action(tool: FunctionTool): Undo<FunctionTool>;
  record(element: ElementSource, record: RecordSource): Undo<RecordSource>;
  collection<Row extends object = Input>(collection: CollectionOptions<Row>): Undo<CollectionOptions<Row>>;
  scope(element: ElementSource, scope: Scope): Undo<Scope>;
  /** `source` is a value, or a function that gives it afresh. */
  state(key: string, source: unknown): Undo<unknown>;
  feedback(source: FeedbackSource): Undo<FeedbackSource>;
  /** Changes options after the start, for the runtime that pling.js starts by itself. */
  configure(options: PlingOptions): void;
  /** Answers one `pling.surface/0.1` envelope, as the binding does. */
  handle(request: unknown, terms?: { approved?: boolean; expiresAt?: number }): Promise<unknown>;
}
