// Generated from the Go types in this folder by `make generate`. Do not edit.

export type Effect = "read" | "write" | "destructive";
export type Approval = "none" | "ask" | "always";
export type Gap = "limit" | "slow" | "failed" | "loop" | "changed" | "uncounted";
export type Severity = "error" | "warning" | "info";
export type SurfaceMethod = "describe" | "invoke";
export type SightingState = "found" | "attached" | "optedOut" | "unreachable" | "unknownShape";
export type EntryKind = "request" | "answer" | "step" | "question" | "problem" | "job" | "row" | "summary";
export type Caller = "agent" | "action" | "recipe" | "mcp" | "inspector";
export type StepStatus =
  "running" | "confirming" | "handoff" | "done" | "opened" | "unchanged" | "failed" | "refused" | "unknown";
export type Basis = "site" | "server" | "data" | "field";
export type ChangeKind =
  | "added"
  | "removed"
  | "updated"
  | "state"
  | "feedback"
  | "page"
  | "control"
  | "scrolled"
  | "actions"
  | "entered"
  | "left"
  | "request"
  | "dialog"
  | "prompt"
  | "download"
  | "tab";
export type Operator = "eq" | "ne" | "lt" | "lte" | "gt" | "gte" | "contains" | "in";
export type QuestionKind = "site" | "approval" | "share" | "continue" | "input";
export type Reason =
  "destructive" | "page" | "mode" | "policy" | "crossOrigin" | "repeat" | "guess" | "many" | "rows" | "bulk" | "unsure";
export type Answer = "yes" | "always" | "advance" | "no" | "expired";
export type RowStatus = "done" | "skipped" | "failed" | "check" | "not run" | "would run";
export type Outcome = "done" | "answered" | "waiting" | "incomplete" | "stopped" | "failed";
export type Mode = "standard" | "ask" | "readOnly";
export type WriteState = "answered" | "rejected" | "pending" | "lost";
export type ProblemCode =
  | "internal"
  | "host_exited"
  | "host_version"
  | "no_page"
  | "page_gone"
  | "site_not_allowed"
  | "no_model"
  | "model_unlisted"
  | "step_budget"
  | "not_recorded"
  | "store_damaged"
  | "recipe_exists"
  | "cancelled"
  | "store_down"
  | "limit"
  | "token_refused"
  | "gateway_busy";

export interface Methods {
  "action/run": {
    params: ActionParams;
    result: unknown;
  };
  "browser/address": {
    params: TabRef;
    result: Address;
  };
  "browser/attach": {
    params: Attachment;
    result: None;
  };
  "browser/cancel": {
    params: RoutedCancel;
    result: None;
  };
  "browser/changed": {
    params: RoutedNone;
    result: None;
  };
  "browser/highlight": {
    params: RoutedHighlight;
    result: None;
  };
  "browser/open": {
    params: Opening;
    result: TabRef;
  };
  "browser/packSites": {
    params: string[];
    result: None;
  };
  "browser/packsFor": {
    params: PackAsker;
    result: AppliedPack[];
  };
  "browser/pages": {
    params: Page[];
    result: None;
  };
  "browser/point": {
    params: RoutedPoint;
    result: Pointed;
  };
  "browser/policy": {
    params: ManagedPolicy;
    result: None;
  };
  "browser/probe": {
    params: Probe;
    result: Probed;
  };
  "browser/recall": {
    params: RoutedCancel;
    result: unknown;
  };
  "browser/request": {
    params: RoutedRequest;
    result: unknown;
  };
  "browser/sightings": {
    params: Sighting[];
    result: None;
  };
  "browser/teach": {
    params: Teaching;
    result: Taught;
  };
  "conversation/delete": {
    params: ConversationRef;
    result: None;
  };
  "conversation/entry": {
    params: EntryEvent;
    result: None;
  };
  "conversation/get": {
    params: ConversationRef;
    result: Conversation;
  };
  "conversation/list": {
    params: SearchParams;
    result: ConversationInfo[];
  };
  "data/reset": {
    params: None;
    result: KeptFile;
  };
  "gateway/admitted": {
    params: Admission;
    result: None;
  };
  "gateway/ready": {
    params: Ready;
    result: None;
  };
  "gateway/refused": {
    params: Problem;
    result: None;
  };
  "gateway/share": {
    params: None;
    result: Share;
  };
  "gateway/unshare": {
    params: None;
    result: None;
  };
  "host/hello": {
    params: Hello;
    result: Hello;
  };
  "host/status": {
    params: None;
    result: Status;
  };
  "inspect/calls": {
    params: TabRef;
    result: EntryEvent[];
  };
  "inspect/check": {
    params: CheckParams;
    result: Checked;
  };
  "inspect/conformance": {
    params: PageRef;
    result: Conformance;
  };
  "inspect/export": {
    params: ExportParams;
    result: Trace;
  };
  "inspect/import": {
    params: ChosenFile;
    result: Trace;
  };
  "inspect/look": {
    params: PageRef;
    result: Look;
  };
  "inspect/point": {
    params: PointParams;
    result: Probed;
  };
  "inspect/prompt": {
    params: PageRef;
    result: Prompt;
  };
  "inspect/records": {
    params: PageRef;
    result: PageRecord[];
  };
  "inspect/run": {
    params: ActionParams;
    result: unknown;
  };
  "job/report": {
    params: ReportParams;
    result: Report;
  };
  "job/resume": {
    params: ResumeParams;
    result: Replayed;
  };
  "local/cancel": {
    params: None;
    result: None;
  };
  "local/offer": {
    params: None;
    result: LocalModel[];
  };
  "local/progress": {
    params: Progress;
    result: None;
  };
  "local/start": {
    params: LocalParams;
    result: Status;
  };
  "mcp/act": {
    params: BulkParams;
    result: ToolResult;
  };
  "mcp/cancel": {
    params: None;
    result: None;
  };
  "mcp/changed": {
    params: None;
    result: None;
  };
  "mcp/dismissed": {
    params: None;
    result: None;
  };
  "mcp/hello": {
    params: ClientHello;
    result: ConversationRef;
  };
  "mcp/invoke": {
    params: ToolParams;
    result: ToolResult;
  };
  "mcp/read": {
    params: TabRef;
    result: ToolResult;
  };
  "mcp/records": {
    params: RecordsParams;
    result: ToolResult;
  };
  "mcp/tabs": {
    params: None;
    result: OfferedTab[];
  };
  "model/cancelTest": {
    params: None;
    result: None;
  };
  "model/list": {
    params: ModelChoice;
    result: string[];
  };
  "model/providers": {
    params: None;
    result: Provider[];
  };
  "model/save": {
    params: ModelChoice;
    result: Status;
  };
  "model/test": {
    params: ModelChoice;
    result: ModelCheck;
  };
  "model/warm": {
    params: WarmParams;
    result: None;
  };
  "pack/add": {
    params: PackSource;
    result: ListedPack;
  };
  "pack/attributes": {
    params: Pack;
    result: ChosenFile;
  };
  "pack/describe": {
    params: PackRule[];
    result: PackRule[];
  };
  "pack/list": {
    params: None;
    result: ListedPack[];
  };
  "pack/read": {
    params: PackSource;
    result: ListedPack;
  };
  "pack/remove": {
    params: PackName;
    result: None;
  };
  "pack/teach": {
    params: Teaching;
    result: Taught;
  };
  "pack/try": {
    params: ChosenFile[];
    result: None;
  };
  "page/describe": {
    params: DescribeParams;
    result: Described;
  };
  "page/highlight": {
    params: HighlightParams;
    result: None;
  };
  "page/list": {
    params: None;
    result: Page[];
  };
  "page/point": {
    params: RoutedPoint;
    result: None;
  };
  "page/sightings": {
    params: None;
    result: Sighting[];
  };
  "permission/allow": {
    params: AllowParams;
    result: Permissions;
  };
  "permission/list": {
    params: None;
    result: Permissions;
  };
  "permission/revoke": {
    params: RevokeParams;
    result: Permissions;
  };
  "permission/setAttach": {
    params: AttachParams;
    result: Permissions;
  };
  "permission/setMode": {
    params: ModeParams;
    result: Permissions;
  };
  "policy/blocked": {
    params: Address[];
    result: {
      [k: string]: Problem;
    };
  };
  "policy/changed": {
    params: Managed;
    result: None;
  };
  "policy/get": {
    params: None;
    result: Managed;
  };
  "question/answer": {
    params: AnswerParams;
    result: None;
  };
  "recipe/delete": {
    params: RecipeRef;
    result: None;
  };
  "recipe/draft": {
    params: DraftParams;
    result: Draft;
  };
  "recipe/import": {
    params: ImportParams;
    result: Recipe;
  };
  "recipe/list": {
    params: None;
    result: Recipe[];
  };
  "recipe/run": {
    params: ReplayParams;
    result: Replayed;
  };
  "recipe/save": {
    params: SaveParams;
    result: Recipe;
  };
  "sharing/changed": {
    params: Sharing;
    result: None;
  };
  "sharing/disconnect": {
    params: ConversationRef;
    result: Sharing;
  };
  "sharing/enable": {
    params: EnableParams;
    result: Sharing;
  };
  "sharing/get": {
    params: None;
    result: Sharing;
  };
  "sharing/share": {
    params: SharedTab;
    result: Sharing;
  };
  "table/export": {
    params: TableRef;
    result: ChosenFile;
  };
  "task/list": {
    params: None;
    result: RunningTask[];
  };
  "task/run": {
    params: TaskParams;
    result: Summary;
  };
  "task/setTabs": {
    params: TabsParams;
    result: None;
  };
  "task/stop": {
    params: ConversationRef;
    result: None;
  };
}
/**
 * ActionParams runs one capability with no model. A folded capability's row is input.record.
 */
export interface ActionParams {
  conversation: string;
  page: string;
  capability: string;
  input?: {
    [k: string]: unknown;
  };
}
/**
 * TabRef names a tab.
 */
export interface TabRef {
  tab: number;
}
/**
 * Address is a document's or, with no URL, a whole site's. It is named by its URL, or else by its origin.
 */
export interface Address {
  origin: string;
  url?: string;
}
/**
 * Attachment is the host's decision on a sighting.
 */
export interface Attachment {
  document: string;
  attach: boolean;
}
/**
 * None stands for no parameters or no result.
 */
export interface None {}
export interface RoutedCancel {
  page: string;
  detail: BoundCancel;
}
/**
 * BoundCancel is the detail of pling:cancel.
 */
export interface BoundCancel {
  instance?: string;
  id: string;
}
export interface RoutedNone {
  page: string;
  detail: None;
}
export interface RoutedHighlight {
  page: string;
  detail: BoundHighlight;
}
/**
 * BoundHighlight is the detail of pling:highlight, which points out a record. No record clears it.
 */
export interface BoundHighlight {
  instance?: string;
  record?: string;
}
/**
 * Opening loads an address in a tab or, with none, in a new one.
 */
export interface Opening {
  tab?: number;
  url: string;
}
/**
 * PackAsker is a document. A frame gives its tab's address too.
 */
export interface PackAsker {
  origin: string;
  url?: string;
  top?: string;
}
/**
 * AppliedPack is a pack for the documents of one origin. Its matches are paths alone.
 */
export interface AppliedPack {
  name: string;
  /**
   * Hash is the SHA-256 of its file, in hex.
   */
  hash: string;
  /**
   * Managed means that an administrator's policy ships it.
   */
  managed?: boolean;
  pack: Pack;
}
/**
 * Pack declares the actions of a site that cannot be edited. As JSON it is the file that people share.
 */
export interface Pack {
  /**
   * Schema is for editors, and means nothing here.
   */
  $schema?: string;
  format: "plingside.pack/1";
  /**
   * Name is unique among a person's packs.
   */
  name: string;
  description?: string;
  /**
   * Match holds the match patterns of the pages that it is for.
   */
  match: string[];
  declare: PackRule[];
}
/**
 * PackRule gives each element that it selects what the data-pling attributes of the same names would.
 */
export interface PackRule {
  /**
   * Select is a CSS selector, which is sought inside the parent rule's element.
   */
  select: string;
  /**
   * Match keeps the rule to some pages. An entry may be a path alone, where # stands for a number.
   */
  match?: string[];
  /**
   * Named is the accessible name that the element must have, or the heading of a cell's column.
   */
  named?: string;
  /**
   * Column is the heading that the column of a tool's cell must have.
   */
  column?: string;
  /**
   * Optional means that the pack is whole even where this selects nothing.
   */
  optional?: boolean;
  /**
   * Anywhere seeks in the whole page, though the rule is nested.
   */
  anywhere?: boolean;
  tool?: string;
  desc?: string | PackReading;
  label?: string | PackReading;
  kind?: "read" | "write" | "danger";
  confirm?: true | false | "always";
  action?: "click" | "fill" | "select" | "press" | "hover";
  examples?: string[];
  until?: string;
  handoff?: string;
  /**
   * Unless is a selector that makes the tool unavailable while it matches anywhere in the page.
   */
  unless?: string;
  /**
   * Enter presses Enter in the tool's field, once it is filled.
   */
  enter?: boolean;
  /**
   * Click lists the controls that the tool presses in turn, after its params are filled.
   */
  click?: PackControl[];
  /**
   * Param makes a control an input of the enclosing tool. If it is read from the page, it may select many.
   */
  param?: string | PackReading;
  required?: boolean;
  record?: string | PackReading;
  collection?: PackCollection;
  field?: string | PackReading;
  state?: string;
  value?: string | PackReading;
  scope?: string;
  role?: string;
  sensitive?: "hidden" | "masked" | "token";
  severity?: "error" | "warning" | "success" | "info";
  ignore?: boolean;
  declare?: PackRule[];
}
/**
 * PackReading takes the text or an attribute of an element, or of one inside it, and cuts it by a pattern.
 */
export interface PackReading {
  from?: string;
  attribute?: string;
  /**
   * Pattern is a regular expression in RE2's syntax. Its first group, or else its match, is the value.
   */
  pattern?: string;
}
/**
 * PackControl is one control that a tool presses.
 */
export interface PackControl {
  select: string;
  named?: string;
  anywhere?: boolean;
  /**
   * Appears means that an earlier press brings it up. Any other must be there before the tool begins.
   */
  appears?: boolean;
}
/**
 * PackCollection makes a list's other pages part of it. Its selectors are sought in the whole page.
 */
export interface PackCollection {
  id: string;
  label?: string;
  /**
   * Next and Previous select the links to the neighbouring pages, and Search the box of a form that is sent by GET.
   */
  next?: string;
  previous?: string;
  search?: string;
  total?: PackReading;
}
/**
 * Page is one announcing runtime in one document. All but its announcement comes from the browser.
 */
export interface Page {
  /**
   * Key names the document and the instance, so a request cannot outlive the document that was described.
   */
  key: string;
  tab: number;
  top: boolean;
  origin: string;
  url: string;
  title: string;
  announcement: Announcement;
  /**
   * Attached means that the surface is the extension's, over a page that offered none.
   */
  attached?: boolean;
  /**
   * Embedded means that the page itself shows the assistant.
   */
  embedded?: boolean;
}
/**
 * Announcement is the detail of pling:announce.
 */
export interface Announcement {
  protocol: string;
  /**
   * Instance tells apart several runtimes in one document.
   */
  instance?: string;
  app?: string;
  /**
   * Confirms says who asks the person; the page does, unless it is "client".
   */
  confirms?: "client" | "page";
  /**
   * Features lists extras: "query", "select", "viewport", "overview", "cancel", "highlight", "point", "inspect", "witness".
   */
  features?: string[];
}
export interface RoutedPoint {
  page: string;
  detail: BoundPoint;
}
/**
 * BoundPoint is the detail of pling:point, which points out the control of a capability. Feature "point".
 */
export interface BoundPoint {
  instance?: string;
  capability: string;
  /**
   * Record chooses the row of a folded capability. Without it, one is pointed out as an example.
   */
  record?: string;
}
/**
 * Pointed is the detail of pling:pointed.
 */
export interface Pointed {
  /**
   * Shown is false for a capability that has no control on the page.
   */
  shown: boolean;
}
/**
 * ManagedPolicy is what the browser holds for the extension.
 */
export interface ManagedPolicy {
  extension: string;
  values: {
    [k: string]: unknown;
  };
  /**
   * Early means that the extension was loaded moments ago, when a browser may wrongly say that it holds nothing.
   */
  early?: boolean;
  /**
   * Forced means that an administrator's policy installed the extension.
   */
  forced?: boolean;
}
/**
 * Probe asks one of three things of a page's document. With no page, it asks for a check of those documents
 * of the tab that announced nothing.
 */
export interface Probe {
  tab: number;
  page?: string;
  layout?: boolean;
  check?: CheckFacts;
  pointing?: Pointing;
}
/**
 * CheckFacts is what the host knows that the rules need.
 */
export interface CheckFacts {
  snapshot: Snapshot;
  /**
   * BadSchemas maps a capability to why the gate cannot use its schema.
   */
  badSchemas: {
    [k: string]: string;
  };
  exercise?: boolean;
}
/**
 * Snapshot is the result of describe.
 */
export interface Snapshot {
  app?: unknown;
  capabilities: Capability[];
  tasks?: PageTask[];
  capabilitiesUnchanged?: boolean;
  capabilitiesTotal?: number;
  context: PageContext;
}
/**
 * Capability is an action, or one action of many rows folded together.
 */
export interface Capability {
  id: string;
  description: string;
  effect: Effect;
  /**
   * InputSchema never lists a folded capability's "record".
   */
  inputSchema?: unknown;
  approval?: Approval;
  record?: Fold;
  scopePath?: string[];
  offscreen?: boolean;
  handoff?: Handoff;
  flowSteps?: unknown;
  label?: string;
  examples?: string[];
  /**
   * Summary, Playbook and SuccessHint are the site's guidance: what it is for, how to go about it, and how to tell that it worked.
   */
  summary?: string;
  playbook?: string[];
  successHint?: string;
}
/**
 * Fold counts the rows behind a folded capability.
 */
export interface Fold {
  param: string;
  total: number;
  offscreen?: number;
  /**
   * Collection holds the rows, which need not be in the document.
   */
  collection?: string;
}
/**
 * Handoff marks a step that the person does and the runtime never does.
 */
export interface Handoff {
  reason: string;
}
/**
 * PageTask describes something that the page is for. It cannot be invoked.
 */
export interface PageTask {
  id: string;
  title: string;
  description?: string;
  examples?: string[];
}
/**
 * PageContext is what a page holds at the moment.
 */
export interface PageContext {
  page?: PageIdentity;
  regions: Region[];
  records: PageRecord[];
  recordWindow?: RecordWindow;
  recordIds: string[];
  recordIdsTotal: number;
  recordsTotal: number;
  state: {
    [k: string]: unknown;
  };
  feedback: Feedback[];
  feedbackTotal: number;
  unavailable: Unavailable[];
  unavailableTotal: number;
  collections?: Collection[];
  /**
   * Faults lists bad declarations, each with its cause.
   */
  faults?: Fault[];
}
/**
 * PageIdentity says where in its site a page is.
 */
export interface PageIdentity {
  path: string;
  title?: string;
  name?: string;
  params?: {
    [k: string]: unknown;
  };
  query?: {
    [k: string]: unknown;
  };
  hash?: string;
}
/**
 * Region is a named part of a page. Its counts are of actions.
 */
export interface Region {
  id: string;
  label?: string;
  description?: string;
  role?: string;
  parent?: string;
  depth: number;
  active: boolean;
  total: number;
  visible: number;
  hasMore: boolean;
  explore: string[];
}
/**
 * PageRecord is a business object with a stable id.
 */
export interface PageRecord {
  id: string;
  label?: string;
  fields: {
    [k: string]: unknown;
  };
  scope?: string;
  /**
   * InViewport comes with the feature "viewport".
   */
  inViewport?: boolean;
  /**
   * Position counts from 1 in the page's order of all records.
   */
  position?: number;
  /**
   * Elsewhere marks a pack's record that is on another page of its list.
   */
  elsewhere?: boolean;
}
/**
 * RecordWindow says which of the records, or of a search's matches, a snapshot holds.
 */
export interface RecordWindow {
  offset: number;
  limit: number;
  returned: number;
  total: number;
  /**
   * Next is the offset of the following window, where there is one.
   */
  next?: number;
  /**
   * Collection is the one that was read, if it was just one.
   */
  collection?: string;
  /**
   * Groups answer a summary. The one with the greatest figure comes first or, for "min", the least.
   */
  groups?: Group[];
  /**
   * GroupsTotal counts those that had no room too.
   */
  groupsTotal?: number;
  /**
   * Unit is the currency or sign that a sum's values have.
   */
  unit?: string;
  /**
   * Uncompared counts the values that were left out for being no number or date.
   */
  uncompared?: number;
  partial?: Gap;
}
/**
 * Group is a summary's figure for the records that share a value.
 */
export interface Group {
  key: string;
  count: number;
  /**
   * Value is the sum, or the least or greatest value as the record has it.
   */
  value?: unknown;
}
/**
 * Feedback is something that the page is telling the person.
 */
export interface Feedback {
  id: string;
  message: string;
  severity: "error" | "warning" | "info" | "success";
  field?: string;
  scope?: string;
  /**
   * Guessed means that the site did not declare the severity, which was read from the message's markup.
   */
  guessed?: boolean;
}
/**
 * Unavailable is an action that exists and cannot run now. A row's action has its unfolded id.
 */
export interface Unavailable {
  id: string;
  description: string;
  reason?: string;
  scopePath?: string[];
}
/**
 * Collection is a list whose rows need not be in the document. Its records have its id as their scope.
 */
export interface Collection {
  id: string;
  label?: string;
  fields: string[];
  /**
   * Total is left out of a snapshot that did not count.
   */
  total?: number;
  partial?: Gap;
}
/**
 * Fault is a declaration that the runtime could not use.
 */
export interface Fault {
  code: string;
  message: string;
  id?: string;
}
/**
 * Pointing is all that the inspector draws on a page. It lapses unless it is sent again within five seconds.
 */
export interface Pointing {
  highlight?: Target;
  overlay?: boolean;
  /**
   * Picking takes the person's next click, which a later call reports.
   */
  picking?: boolean;
}
/**
 * Target is a declaration or, with Element, whatever has that selector.
 */
export interface Target {
  region?: string;
  capability?: string;
  record?: string;
  element?: string;
}
/**
 * Probed answers a Probe.
 */
export interface Probed {
  layout?: Layout;
  checked?: Checked;
  picked?: Target;
}
/**
 * Layout tells of every row and action, however many there are.
 */
export interface Layout {
  /**
   * Rows gives the ids of each region's records. The key "" is for those in no region.
   */
  rows: {
    [k: string]: string[];
  };
  inView: string[];
  capabilities: LaidCapability[];
  /**
   * Rules maps "action ID", "record ID" and "region ID" to the rule of a pack that declared it.
   */
  rules?: {
    [k: string]: string;
  };
}
/**
 * LaidCapability lists a capability's actions by their records. An action of no row has the record "".
 */
export interface LaidCapability {
  id: string;
  region?: string;
  records: string[];
  inView: string[];
  /**
   * Unavailable maps a record to the reason.
   */
  unavailable: {
    [k: string]: string;
  };
}
/**
 * Checked is what is wrong with a page's declarations, and the controls that have none.
 */
export interface Checked {
  findings: Finding[];
  undeclared?: Undeclared[];
}
/**
 * Finding is one fault of a page.
 */
export interface Finding {
  rule: string;
  severity: Severity;
  /**
   * Message gives the cause.
   */
  message: string;
  fix: string;
  phrase?: Phrase;
  fixPhrase?: Phrase;
  /**
   * Element is a CSS selector, in which ">>>" enters a shadow root.
   */
  element?: string;
  /**
   * Origin is that of the document, and Page its key if it announced itself.
   */
  origin?: string;
  page?: string;
}
/**
 * Phrase is a message as a code with values, which a screen words in its own language. A message that comes with
 * no phrase has no values, and is its own code.
 */
export interface Phrase {
  /**
   * Code is the message in English, with {0}, {1} and so on in place of its values. It changes when the words do.
   */
  code?: string;
  values?: Phrase[];
  /**
   * Text is a value that no language changes, and comes with no code.
   */
  text?: string;
}
/**
 * Undeclared is a control that no agent can use.
 */
export interface Undeclared {
  page?: string;
  element: string;
  /**
   * Name is what a person reads on it.
   */
  name: string;
  /**
   * Count is how many rows have it, and 0 for a control in no row.
   */
  count?: number;
}
export interface RoutedRequest {
  page: string;
  detail: BoundRequest;
}
/**
 * BoundRequest is the detail of pling:request.
 */
export interface BoundRequest {
  instance?: string;
  request: SurfaceRequest;
  approved?: boolean;
  /**
   * ExpiresAt is in Unix milliseconds. An action that has not started by then never starts.
   */
  expiresAt?: number;
  /**
   * Overview asks that an invoke's response bring one. Feature "overview".
   */
  overview?: boolean;
}
/**
 * SurfaceRequest is the envelope sent to a page.
 */
export interface SurfaceRequest {
  protocol: string;
  /**
   * ID is never empty and never reused.
   */
  id: string;
  method: SurfaceMethod;
  capability?: string;
  input?: {
    [k: string]: unknown;
  };
}
/**
 * Sighting is a document that shows the signs of upstream Pling and announces no surface of its own.
 */
export interface Sighting {
  document: string;
  tab: number;
  top: boolean;
  origin: string;
  state: SightingState;
}
/**
 * Teaching asks one thing of a tab's top document.
 */
export interface Teaching {
  tab: number;
  /**
   * Origin is set by the host, once the policy allows it.
   */
  origin?: string;
  draft?: boolean;
  /**
   * Shown are outlined for some seconds, and the last rule of Marked, which lists its parents first, is highlighted.
   */
  shown?: PackRule[];
  marked?: PackRule[];
  picking?: boolean;
}
/**
 * Taught is the answer.
 */
export interface Taught {
  draft?: Pack;
  /**
   * Picked is set once the picking has ended, and is empty if the person gave up.
   */
  picked?: PackRule[];
}
/**
 * ConversationRef names a conversation. A client starts one by making up an id, such as a UUID.
 */
export interface ConversationRef {
  conversation: string;
}
/**
 * EntryEvent reports a new or changed entry, which is already stored.
 */
export interface EntryEvent {
  conversation: string;
  entry: Entry;
}
/**
 * Entry is one thing shown in a conversation.
 */
export interface Entry {
  /**
   * Seq counts from 1.
   */
  seq: number;
  kind: EntryKind;
  /**
   * At is in Unix milliseconds.
   */
  at: number;
  caller?: Caller;
  /**
   * Text is a request's, or an answer's Markdown so far.
   */
  text?: string;
  streaming?: boolean;
  /**
   * Unfinished marks an answer that ends a task short of its request.
   */
  unfinished?: boolean;
  /**
   * Citations are the records that an answer names as [id].
   */
  citations?: RecordRef[];
  step?: Step;
  question?: Question;
  problem?: Problem;
  job?: Job;
  row?: RowResult;
  summary?: Summary;
}
/**
 * RecordRef names a record for the person.
 */
export interface RecordRef {
  page: string;
  id: string;
  label?: string;
  /**
   * CitedAs is what an answer has between the brackets, where that is more than the id.
   */
  citedAs?: string;
}
/**
 * Step is one attempt at a capability. "confirming" means that the page is asking with its own dialog,
 * "handoff" that the person must do it, "opened" that a write only opened a dialog or a tab, "unchanged" that
 * it sent nothing and changed nothing declared, and "unknown" that it may or may not have been applied.
 */
export interface Step {
  origin: string;
  /**
   * URL is the address of the document.
   */
  url?: string;
  capability?: string;
  description?: string;
  effect?: Effect;
  record?: RecordRef;
  /**
   * Input leaves out the record.
   */
  input?: {
    [k: string]: unknown;
  };
  pack?: PackRef;
  status: StepStatus;
  basis?: Basis;
  /**
   * Sent means that something left the page, or may have, so that a repeat could double it.
   */
  sent?: boolean;
  /**
   * Code is the failure's.
   */
  code?: string;
  /**
   * Message is a failure's cause, a handoff's reason, or the page's warning.
   */
  message?: string;
  phrase?: Phrase;
  changes?: Change[];
  /**
   * ChangesOmitted counts those that are not listed.
   */
  changesOmitted?: number;
  /**
   * Data is what the action returned.
   */
  data?: unknown;
  table?: Table;
  /**
   * Tab is where it ran.
   */
  tab?: number;
  timings?: Timings;
}
/**
 * PackRef says which pack made a declaration.
 */
export interface PackRef {
  name: string;
  /**
   * Hash is the SHA-256 of its file, in hex.
   */
  hash: string;
  /**
   * Managed means that an administrator's policy ships it.
   */
  managed?: boolean;
}
/**
 * Change is one piece of evidence.
 */
export interface Change {
  kind: ChangeKind;
  record?: RecordRef;
  /**
   * Name is the field, state key, severity, control or region, or what became of a request, dialog, prompt or tab.
   */
  name?: string;
  /**
   * From is the old value, where it is known.
   */
  from?: unknown;
  /**
   * To is the new value: a field's, the feedback's text, the page's path, the ids of new actions, a request's
   * status, or how many rows entered or left.
   */
  to?: unknown;
}
/**
 * Table is what the read tool found, for the person.
 */
export interface Table {
  page: string;
  query: RecordQuery;
  /**
   * Records are the first of the matches. A summary has none.
   */
  records?: PageRecord[];
  total: number;
  /**
   * Collection is the one that was read, if it was just one.
   */
  collection?: string;
  /**
   * Groups answer a summary. The one with the greatest figure comes first or, for "min", the least.
   */
  groups?: Group[];
  /**
   * GroupsTotal counts those that had no room too.
   */
  groupsTotal?: number;
  /**
   * Unit is the currency or sign that a sum's values have.
   */
  unit?: string;
  /**
   * Uncompared counts the values that were left out for being no number or date.
   */
  uncompared?: number;
  partial?: Gap;
}
/**
 * RecordQuery chooses records by their ids, or else by words, a selection and an offset.
 */
export interface RecordQuery {
  query?: string;
  ids?: string[];
  offset?: number;
  /**
   * Collection names the one to read, where a page has several.
   */
  collection?: string;
  /**
   * Where holds conditions that must all hold.
   */
  where?: Condition[];
  sort?: Sort;
  summarize?: Summarize;
}
/**
 * Condition is about one field of a record, or about its "id" or "label".
 */
export interface Condition {
  field: string;
  op: Operator;
  value: unknown;
}
/**
 * Sort orders records by one field. Those with no value come last.
 */
export interface Sort {
  field: string;
  order?: "asc" | "desc";
}
/**
 * Summarize gives one figure for all matches, or one for each value of the field By.
 */
export interface Summarize {
  op: "count" | "sum" | "min" | "max";
  field?: string;
  by?: string;
}
/**
 * Timings gives the milliseconds that each stage of a call took.
 */
export interface Timings {
  validate?: number;
  approve?: number;
  reveal?: number;
  run?: number;
  settle?: number;
}
/**
 * Question waits for the person until it has an answer.
 */
export interface Question {
  origin: string;
  /**
   * URL is the address of the document.
   */
  url?: string;
  capability?: string;
  description?: string;
  effect?: Effect;
  record?: RecordRef;
  /**
   * Input leaves out the record.
   */
  input?: {
    [k: string]: unknown;
  };
  pack?: PackRef;
  kind: QuestionKind;
  reasons?: Reason[];
  /**
   * Sources are the other origins whose data the conversation holds.
   */
  sources?: string[];
  earlier?: StepStatus;
  /**
   * OfferAlways says whether "always" is an answer.
   */
  offerAlways?: boolean;
  /**
   * Guessed holds the paths in the input, such as "address.city", of the values that came from nobody.
   */
  guessed?: string[];
  form?: Form;
  batch?: Batch;
  /**
   * Without holds the ids of the rows that the person left out of it.
   */
  without?: string[];
  /**
   * Rows is how many are to change, for the reason "rows".
   */
  rows?: number;
  /**
   * Steps is how many were taken, for "continue", and how many of this write, for the reason "many".
   */
  steps?: number;
  /**
   * Tab is where the action or the search would run.
   */
  tab?: number;
  answer?: Answer;
}
/**
 * Form is an action that waits for values.
 */
export interface Form {
  page: Page;
  capability: Capability;
  /**
   * Missing holds their paths in the input. A row's is "record".
   */
  missing: string[];
}
/**
 * Batch is the rows that one approval is asked for.
 */
export interface Batch {
  where?: Condition[];
  records: PageRecord[];
  /**
   * Repeats are the ids of those for which the same write was sent before.
   */
  repeats?: string[];
  /**
   * Uncompared and Partial say that other records may meet the condition too.
   */
  uncompared?: number;
  partial?: Gap;
}
/**
 * Problem is an error in a form fit to show: its cause and its remedy.
 */
export interface Problem {
  /**
   * Code is stable, so that a client can branch on it.
   */
  code: string;
  message: string;
  hint?: string;
  phrase?: Phrase;
  hintPhrase?: Phrase;
  /**
   * Until is when a limit lifts, in Unix milliseconds.
   */
  until?: number;
}
/**
 * Job opens a run over many rows: of a file, or of a page. Its entry is shown again, with Counts, when the run ends.
 */
export interface Job {
  /**
   * Name is the recipe's, or the capability's description.
   */
  name: string;
  total: number;
  /**
   * First is the seq of the job's first run, if this one resumes it.
   */
  first?: number;
  dryRun?: boolean;
  /**
   * Partial means that the list could not be read whole, so that other rows may need the same.
   */
  partial?: boolean;
  counts?: {
    [k: string]: number;
  };
}
/**
 * RowResult follows the steps of its row.
 */
export interface RowResult {
  /**
   * Index counts from 1 to Total.
   */
  index: number;
  total: number;
  /**
   * Line is the row's line in the file, and Inputs are its values. A row of a page has Record instead.
   */
  line: number;
  inputs: {
    [k: string]: string;
  };
  record?: RecordRef;
  status: RowStatus;
  message?: string;
  phrase?: Phrase;
}
/**
 * Summary closes a task.
 */
export interface Summary {
  outcome: Outcome;
  steps: number;
  /**
   * Writes counts the steps that changed something.
   */
  writes: number;
  inputTokens: number;
  outputTokens: number;
  durationMs: number;
}
/**
 * Conversation is everything that was shown. An unknown id gives an empty one.
 */
export interface Conversation {
  id: string;
  title: string;
  /**
   * Origins are the sites whose data the conversation holds.
   */
  origins: string[];
  /**
   * UpdatedAt is in Unix milliseconds.
   */
  updatedAt: number;
  job?: Job;
  entries: Entry[];
  /**
   * Running holds from a "request" entry until its "summary".
   */
  running: boolean;
  /**
   * Tabs are those of the running task.
   */
  tabs?: number[];
}
/**
 * SearchParams pages through conversations, newest first and 50 at a time.
 */
export interface SearchParams {
  query?: string;
  offset?: number;
}
/**
 * ConversationInfo is a line of the history.
 */
export interface ConversationInfo {
  id: string;
  title: string;
  /**
   * Origins are the sites whose data the conversation holds.
   */
  origins: string[];
  /**
   * UpdatedAt is in Unix milliseconds.
   */
  updatedAt: number;
  job?: Job;
}
/**
 * KeptFile is where a file was moved to.
 */
export interface KeptFile {
  path: string;
}
/**
 * Admission says how long a token lasts. An anonymous visitor's has no end.
 */
export interface Admission {
  expiresInMs?: number;
}
/**
 * Ready is what a visitor may know of the gateway.
 */
export interface Ready {
  /**
   * Now is the gateway's clock, in Unix milliseconds. A device's own may be wrong.
   */
  now: number;
  /**
   * Resumed means that the tab's work has gone on since its last socket.
   */
  resumed?: boolean;
  hasModel?: boolean;
  mayShare?: boolean;
}
/**
 * Share lets whoever has the token operate a tab through /mcp.
 */
export interface Share {
  token: string;
  expiresInMs: number;
}
/**
 * Hello opens every connection, in both directions.
 */
export interface Hello {
  version: number;
  /**
   * Release is the sender's own release, for messages to the person.
   */
  release: string;
}
/**
 * Status says whether the host can run a task.
 */
export interface Status {
  model?: ModelInUse;
  problem?: Problem;
  configPath: string;
}
/**
 * ModelInUse describes the current model. It never holds the key.
 */
export interface ModelInUse {
  provider: string;
  baseUrl: string;
  model: string;
  /**
   * KeySource says where the key for this address comes from, if there is one.
   */
  keySource?: "environment" | "command" | "keychain" | "file";
  /**
   * Overridden means that a flag or the environment chose it, so saving another has no effect in this browser.
   */
  overridden?: boolean;
}
/**
 * CheckParams checks every document of a tab. Tab 0 is the active one.
 */
export interface CheckParams {
  tab: number;
  /**
   * Exercise scrolls each region to its end and waits, to see what rendering does to its rows.
   */
  exercise?: boolean;
}
/**
 * PageRef names a page by its key.
 */
export interface PageRef {
  page: string;
}
/**
 * Conformance is how an implementation of the protocol did.
 */
export interface Conformance {
  findings: Finding[];
  passed: string[];
  /**
   * Skipped lists the rules that the page gave no way to test.
   */
  skipped: string[];
}
/**
 * ExportParams prepares a trace for saving.
 */
export interface ExportParams {
  trace: Trace;
  withValues?: boolean;
}
/**
 * Trace is what the inspector saw, as a file for a bug report.
 */
export interface Trace {
  format: string;
  origin: string;
  /**
   * HasValues is false if the values of fields, state and inputs were left out.
   */
  hasValues: boolean;
  look: Look;
  records: PageRecord[];
  calls: TracedCall[];
  findings: Finding[];
}
/**
 * Look is a page at one moment.
 */
export interface Look {
  snapshot: Snapshot;
  /**
   * Shown lists the records whose fields the model's view holds.
   */
  shown: string[];
  layout?: Layout;
}
/**
 * TracedCall is a step of any caller.
 */
export interface TracedCall {
  /**
   * At is in Unix milliseconds.
   */
  at: number;
  step: Step;
}
/**
 * File is a file that the person chose.
 */
export interface ChosenFile {
  name: string;
  /**
   * Content is base64.
   */
  content: string;
}
/**
 * PointParams draws on a page.
 */
export interface PointParams {
  page: string;
  pointing: Pointing;
}
/**
 * Prompt is the first request that a model would get.
 */
export interface Prompt {
  parts: PromptPart[];
  /**
   * Cut says what the page has and the request lacks.
   */
  cut: string[];
  /**
   * CutPhrases says the same, for a screen to word.
   */
  cutPhrases?: Phrase[];
}
/**
 * PromptPart is the system prompt, one tool or the message.
 */
export interface PromptPart {
  kind: "system" | "tool" | "message";
  name?: string;
  text: string;
  /**
   * Tokens is an estimate.
   */
  tokens: number;
}
/**
 * ReportParams asks for a run's report. By default it has the format of the file that the rows came from.
 */
export interface ReportParams {
  conversation: string;
  seq: number;
  format?: "csv" | "xlsx";
}
/**
 * Report has a line for every row of a job, as that run left it.
 */
export interface Report {
  rows: RowResult[];
  file: ChosenFile;
}
/**
 * ResumeParams runs the rows of a job that failed or were not run.
 */
export interface ResumeParams {
  conversation: string;
  seq: number;
  tabs: number[];
  /**
   * ForReal runs what was a dry run.
   */
  forReal?: boolean;
}
/**
 * Replayed is how a replay, or a resumed job, ended.
 */
export interface Replayed {
  summary: Summary;
  rows: RowResult[];
  /**
   * Report is the rows as spreadsheet-safe CSV.
   */
  report?: string;
  /**
   * Job is the seq of the run's "job" entry, if it went over rows.
   */
  job?: number;
}
/**
 * LocalModel is a recommended model for an engine that is installed on this machine.
 */
export interface LocalModel {
  /**
   * Engine is the provider's id.
   */
  engine: string;
  name: string;
  model: string;
  /**
   * Bytes is roughly how much must be downloaded.
   */
  bytes: number;
}
/**
 * Progress reports on local/start. Total is 0 while it is unknown.
 */
export interface Progress {
  stage: "downloading" | "starting";
  completed: number;
  total: number;
}
/**
 * LocalParams fetches, starts and saves an engine's recommended model.
 */
export interface LocalParams {
  engine: string;
}
/**
 * BulkParams runs a capability on many records, in whichever document of that origin the tab shows.
 */
export interface BulkParams {
  tab: number;
  capability: string;
  where?: Condition[];
  ids?: string[];
  input?: {
    [k: string]: unknown;
  };
  origin?: string;
}
/**
 * ToolResult is text for a model, with the page's data in its delimited block.
 */
export interface ToolResult {
  text: string;
  failed?: boolean;
}
/**
 * ClientHello opens an MCP client's connection.
 */
export interface ClientHello {
  version: number;
  /**
   * Release is the sender's own release, for messages to the person.
   */
  release: string;
  name: string;
}
/**
 * ToolParams runs a capability in whichever document of that origin the tab shows.
 */
export interface ToolParams {
  tab: number;
  origin: string;
  capability: string;
  input?: {
    [k: string]: unknown;
  };
}
/**
 * RecordsParams reads the records of a tab's page, counted from 1 as in its view.
 */
export interface RecordsParams {
  tab: number;
  query?: string;
  ids?: string[];
  offset?: number;
  /**
   * Collection names the one to read, where a page has several.
   */
  collection?: string;
  /**
   * Where holds conditions that must all hold.
   */
  where?: Condition[];
  sort?: Sort;
  summarize?: Summarize;
  page?: number;
}
/**
 * OfferedTab is a shared tab that shows a shared origin.
 */
export interface OfferedTab {
  tab: number;
  origin: string;
  title: string;
  tools: OfferedTool[];
}
/**
 * OfferedTool is a capability as the agent's own model would be offered it.
 */
export interface OfferedTool {
  origin: string;
  capability: string;
  name: string;
  description: string;
  effect: Effect;
  schema: unknown;
}
/**
 * ModelChoice is what the person entered. With no key, the one saved for that address is used.
 */
export interface ModelChoice {
  provider: string;
  baseUrl?: string;
  model?: string;
  apiKey?: string;
}
/**
 * Provider is a preset.
 */
export interface Provider {
  id: string;
  name: string;
  /**
   * BaseURL is empty where the person must give one.
   */
  baseUrl: string;
  /**
   * Example shows the form of such an address.
   */
  example?: string;
  needsKey: boolean;
  /**
   * Local providers run on the person's own machine.
   */
  local: boolean;
}
/**
 * ModelCheck reports a connection that worked.
 */
export interface ModelCheck {
  latencyMs: number;
  /**
   * CallsTools is false when the model answered and did not call the test's tool.
   */
  callsTools: boolean;
}
/**
 * WarmParams gives the tabs that the next task is likely to use, so that a local model can read their tools ahead.
 */
export interface WarmParams {
  tabs: number[];
}
/**
 * PackSource is a file, or the name of a pack that was added or that ships with Plingside.
 */
export interface PackSource {
  file?: ChosenFile;
  name?: string;
  /**
   * Site is the address at which the app is, in place of the pack's own match.
   */
  site?: string;
}
/**
 * ListedPack is a pack as a person reviews it.
 */
export interface ListedPack {
  name: string;
  /**
   * Hash is the SHA-256 of its file, in hex.
   */
  hash: string;
  /**
   * Managed means that an administrator's policy ships it.
   */
  managed?: boolean;
  pack?: Pack;
  /**
   * Text is its file.
   */
  text: string;
  exposed: PackExposure;
  /**
   * Shipped marks one that comes with Plingside, and is off until it is added for a site.
   */
  shipped?: boolean;
  off?: Problem;
}
/**
 * PackExposure is all that a pack would let an agent do and see.
 */
export interface PackExposure {
  actions: PackAction[];
  /**
   * Data names the records' fields and the state, each with its selector.
   */
  data: string[];
}
/**
 * PackAction is one of a pack's tools.
 */
export interface PackAction {
  id: string;
  description: string;
  effect: Effect;
  params?: string[];
  /**
   * Controls says what it presses.
   */
  controls: string[];
}
/**
 * PackName names a pack.
 */
export interface PackName {
  name: string;
}
/**
 * DescribeParams asks for a snapshot. It fails with "site_not_allowed" until the person allows the origin.
 */
export interface DescribeParams {
  page: string;
  input?: DescribeInput;
}
/**
 * DescribeInput chooses the records of a snapshot. With none of it, a page gives its first 30.
 */
export interface DescribeInput {
  /**
   * Record is one id, or 1 to 20. It excludes every other way of choosing.
   */
  record?: string | string[];
  offset?: number;
  /**
   * Limit is 8 by default and at most 100, or 1,000 with "where".
   */
  limit?: number;
  /**
   * Capabilities "changed" leaves them out when they are the same as in the last describe.
   */
  capabilities?: "full" | "changed";
  /**
   * Query searches all records' text; offset and limit page through the matches. Feature "query".
   */
  query?: string;
  /**
   * Window "viewport" keeps only the records that the person can see, and "overview" adds the first 30
   * and the last 15 to those. Each needs the feature of its name.
   */
  window?: "viewport" | "overview";
  /**
   * Focus leaves out the other declared capabilities. Feature "overview". With the feature "select" it may go with
   * "record" or "where", which then look only among the rows of that capability.
   */
  focus?: string;
  /**
   * Collection names the one to read, where a page has several.
   */
  collection?: string;
  /**
   * Where holds conditions that must all hold.
   */
  where?: Condition[];
  sort?: Sort;
  summarize?: Summarize;
}
/**
 * Described is a snapshot as the gate lets it through, beside the page's own envelope.
 */
export interface Described {
  snapshot: Snapshot;
  response: unknown;
  /**
   * Withheld lists the capabilities that the policy took out of both.
   */
  withheld?: Withheld[];
}
/**
 * Withheld is a capability that the policy forbids.
 */
export interface Withheld {
  id: string;
  description: string;
  refusal: Problem;
}
/**
 * HighlightParams points out a record to the person. No record clears the highlight.
 */
export interface HighlightParams {
  page: string;
  record?: string;
}
/**
 * AllowParams allows an origin.
 */
export interface AllowParams {
  origin: string;
}
/**
 * Permissions is all that the person has allowed. The stricter of its mode and a site's applies.
 */
export interface Permissions {
  mode: Mode;
  sites: Site[];
  /**
   * MCP means that hosts open the local socket for MCP clients.
   */
  mcp?: boolean;
}
/**
 * Site is an allowed origin.
 */
export interface Site {
  origin: string;
  mode: Mode;
  /**
   * Always lists the capabilities that run without asking.
   */
  always: string[];
  /**
   * Attach lets the extension put its own surface over the site's upstream Pling pages.
   */
  attach?: boolean;
}
/**
 * RevokeParams takes back one "always allow" or, with no capability, the whole site.
 */
export interface RevokeParams {
  origin: string;
  capability?: string;
}
/**
 * AttachParams turns attaching on or off for an origin.
 */
export interface AttachParams {
  origin: string;
  attach: boolean;
}
/**
 * ModeParams sets an allowed site's mode or, with no origin, the mode for all sites.
 */
export interface ModeParams {
  origin?: string;
  mode: Mode;
}
/**
 * Managed is the administrator's policy as the person sees it.
 */
export interface Managed {
  stopped?: Problem;
  /**
   * Off maps the key of each feature that is switched off to the refusal.
   */
  off: {
    [k: string]: Problem;
  };
  /**
   * Provider is set if it and its address are fixed. Models is set if only these may be used.
   */
  provider?: string;
  baseUrl?: string;
  models?: string[];
  /**
   * GivesKey means that the policy supplies the provider's key.
   */
  givesKey?: boolean;
  sources: ManagedSource[];
}
/**
 * ManagedSource is one source's keys, without those that may be secret.
 */
export interface ManagedSource {
  name: string;
  values: {
    [k: string]: unknown;
  };
}
/**
 * AnswerParams answers the question in the entry Seq.
 */
export interface AnswerParams {
  conversation: string;
  seq: number;
  answer: Answer;
  /**
   * Input goes with a yes to a question of the kind "input". It is the whole input, with its record.
   */
  input?: {
    [k: string]: unknown;
  };
  /**
   * Without goes with a yes to a batch, and holds the ids of the rows that the person unticked.
   */
  without?: string[];
}
/**
 * RecipeRef names a saved recipe.
 */
export interface RecipeRef {
  name: string;
}
/**
 * DraftParams names a finished task by the seq of its summary.
 */
export interface DraftParams {
  conversation: string;
  seq: number;
}
/**
 * Draft is a task as a recipe with no inputs yet, and the values that could become inputs.
 */
export interface Draft {
  recipe: Recipe;
  values: DraftValue[];
}
/**
 * Recipe is a task that replays with no model. As indented JSON it is the file that people share.
 */
export interface Recipe {
  format: string;
  /**
   * Name is unique among the saved recipes.
   */
  name: string;
  /**
   * URL is where the task began.
   */
  url: string;
  /**
   * Open has the replay open URL itself, when the run starts or when each row does.
   */
  open?: "run" | "row";
  inputs: RecipeInput[];
  steps: RecipeStep[];
}
/**
 * RecipeInput is a value given at each replay. Steps refer to it as {{name}}.
 */
export interface RecipeInput {
  name: string;
  type: "string" | "number" | "boolean";
}
/**
 * RecipeStep is one capability, with what must hold before and after it.
 */
export interface RecipeStep {
  origin: string;
  capability: string;
  description?: string;
  effect: Effect;
  record?: RecipeRow;
  input?: {
    [k: string]: unknown;
  };
  /**
   * Before holds fields that the row must have first, so that a toggle never flips the wrong way.
   */
  before?: {
    [k: string]: unknown;
  };
  /**
   * After holds fields that the step gave its row. A row that has them already is no failure.
   */
  after?: {
    [k: string]: unknown;
  };
  /**
   * Expect lists the kinds of change that the step must cause.
   */
  expect?: ChangeKind[];
  /**
   * Sends means that the step must send a writing request.
   */
  sends?: boolean;
}
/**
 * RecipeRow finds a step's row.
 */
export interface RecipeRow {
  /**
   * Match is the row's label or id.
   */
  match?: string;
  /**
   * InLabel lets Match be some whole words of the label, where one row alone has them.
   */
  inLabel?: boolean;
  /**
   * ID chooses among several rows with that label.
   */
  id?: string;
  /**
   * AddedBy is the earlier step, counted from 1, that added the row.
   */
  addedBy?: number;
}
/**
 * DraftValue is a value that one or more steps used, under a suggested name.
 */
export interface DraftValue {
  /**
   * Key tells the value apart from the draft's others, whatever it is renamed to.
   */
  key: string;
  name: string;
  value: unknown;
}
/**
 * ImportParams saves a recipe file. A name that is taken fails with "recipe_exists".
 */
export interface ImportParams {
  name: string;
  /**
   * Content is base64.
   */
  content: string;
  /**
   * Rename is the name to save it under, in place of its own.
   */
  rename?: string;
}
/**
 * ReplayParams replays a recipe once with Inputs, or for every row of a CSV or .xlsx file. Rows that an earlier
 * run of the same recipe finished are skipped, unless Again is set.
 */
export interface ReplayParams {
  conversation: string;
  tabs: number[];
  recipe: Recipe;
  inputs?: {
    [k: string]: string;
  };
  csv?: ChosenFile;
  again?: boolean;
  /**
   * DryRun tells what would become of each row of the file, and writes nothing.
   */
  dryRun?: boolean;
}
/**
 * SaveParams saves a finished task under a new name. A name that is taken fails with "recipe_exists".
 */
export interface SaveParams {
  conversation: string;
  seq: number;
  name: string;
  /**
   * Inputs are the draft's values that the person chose, with the names that they gave.
   */
  inputs: DraftValue[];
  open?: "run" | "row";
}
/**
 * Sharing is what one browser offers to MCP clients.
 */
export interface Sharing {
  /**
   * Enabled means that the local socket is open.
   */
  enabled: boolean;
  tabs: SharedTab[];
  clients: Client[];
  /**
   * Program is the path to put in a client's settings, with the argument "mcp".
   */
  program: string;
}
/**
 * SharedTab shares a tab while it shows these origins, which it also allows. No origins unshares it.
 */
export interface SharedTab {
  tab: number;
  origins: string[];
}
/**
 * Client is a connected MCP client. Its calls are the tasks of its conversation.
 */
export interface Client {
  conversation: string;
  /**
   * Name is the client's own word.
   */
  name: string;
  waiting?: Entry;
}
/**
 * EnableParams opens or closes the local socket, and is remembered. Closing it also unshares every tab.
 */
export interface EnableParams {
  enabled: boolean;
}
/**
 * TableRef names a table by the seq of its step.
 */
export interface TableRef {
  conversation: string;
  seq: number;
}
/**
 * RunningTask is a task that has not ended.
 */
export interface RunningTask {
  conversation: string;
  caller: Caller;
  /**
   * Waiting means that it waits for the person.
   */
  waiting?: boolean;
}
/**
 * TaskParams hands the person's request to the agent.
 */
export interface TaskParams {
  conversation: string;
  tabs: number[];
  text: string;
}
/**
 * TabsParams gives the tabs that a task may use. Only the person changes them.
 */
export interface TabsParams {
  conversation: string;
  tabs: number[];
}
/**
 * ActionRef names the action that ran, unfolded.
 */
export interface ActionRef {
  id: string;
  description: string;
}
/**
 * ActionResult reports an action that ran.
 */
export interface ActionResult {
  ok: boolean;
  action: ActionRef;
  data?: unknown;
  expect?: unknown;
  warning?: string;
  changed?: Changed;
  /**
   * Unsettled means that the page gave up waiting for work that the action started.
   */
  unsettled?: boolean;
  /**
   * Navigating means that the action started loading another document, so this one is about to go.
   */
  navigating?: boolean;
  /**
   * Returned means that the site's own function gave a result, or that the person did a handoff.
   */
  returned?: boolean;
  control?: ControlReading;
}
/**
 * Changed names what an action changed. The new values are in After.
 */
export interface Changed {
  /**
   * Observed is false when the page saw no change at all.
   */
  observed: boolean;
  page?: PageIdentity;
  records?: RecordChanges;
  actions?: IDChanges;
  /**
   * State lists the keys whose values changed.
   */
  state?: string[];
  /**
   * Feedback lists the items that are new or reworded.
   */
  feedback?: Feedback[];
  /**
   * Controls lists the acted-on controls whose own value changed, such as a field that was filled.
   */
  controls?: string[];
  /**
   * Scrolled lists the regions that a generated scroll or reveal action moved.
   */
  scrolled?: string[];
}
/**
 * RecordChanges lists the records that came, went or were edited.
 */
export interface RecordChanges {
  added: string[];
  removed: string[];
  updated: RecordUpdate[];
  /**
   * Omitted counts the changes that the lists had no room for.
   */
  omitted?: number;
}
/**
 * RecordUpdate names the fields of one record that changed.
 */
export interface RecordUpdate {
  id: string;
  fields: string[];
}
/**
 * IDChanges lists ids that came and went.
 */
export interface IDChanges {
  added: string[];
  removed: string[];
}
/**
 * ControlReading is what a control holds after it was set.
 */
export interface ControlReading {
  /**
   * Value is as a person reads it. A secret has none.
   */
  value?: unknown;
  /**
   * Holds means that this is what was asked for, however the control formats it.
   */
  holds: boolean;
  /**
   * Already means that it held the same before.
   */
  already?: boolean;
  /**
   * InForm means that the control is in a form or a dialog, which is still to be submitted.
   */
  inForm?: boolean;
}
/**
 * Activity is what an action did besides changing declared data. It holds facts and no verdict, and neither
 * the address nor the body of any request.
 */
export interface Activity {
  /**
   * Writes are the writing requests that the action started, those that ended alike as one.
   */
  writes?: SentWrite[];
  /**
   * Reads counts its other requests.
   */
  reads?: number;
  /**
   * Downloads counts the files that it gave to the browser.
   */
  downloads?: number;
  /**
   * Tab is "blocked" where the browser kept the action from opening one.
   */
  tab?: "opened" | "blocked";
  /**
   * Dialog says that a dialog, a menu or a popover of the page's own came or went.
   */
  dialog?: "opened" | "closed";
  /**
   * Asks means that the dialog which opened has a question, a field or a choice of buttons.
   */
  asks?: boolean;
  /**
   * Scrolled means that something was scrolled.
   */
  scrolled?: boolean;
  prompts?: BrowserPrompt[];
  /**
   * Feedback lists the messages that came up, where the result does not: those of an action that failed.
   */
  feedback?: Feedback[];
  /**
   * Marked is the worst that the markup of any new message suggests, announced or not.
   */
  marked?: "error" | "success";
  /**
   * Restless names the values that change by themselves, each as "state KEY" or "field NAME".
   */
  restless?: string[];
  /**
   * Doubted means that the only changes came after the action's work had ended, and may not be its doing.
   */
  doubted?: boolean;
  /**
   * Departure says how the action began to load another document: by a form's "post", or by a "get".
   */
  departure?: "get" | "post";
  arrival?: Arrival;
}
/**
 * SentWrite is one writing request.
 */
export interface SentWrite {
  state: WriteState;
  /**
   * Status is HTTP's, where there is one.
   */
  status?: number;
  /**
   * Deletes means that its method was DELETE.
   */
  deletes?: boolean;
  /**
   * Doubtful means that it may be a beacon, or not the action's own, so it proves nothing either way.
   */
  doubtful?: boolean;
}
/**
 * BrowserPrompt is one of the browser's own dialogs. "leave" is its question whether to leave the site.
 */
export interface BrowserPrompt {
  kind: "alert" | "confirm" | "prompt" | "leave";
  message?: string;
  declined?: boolean;
  /**
   * Early means that an alert came before any server had answered, and so does not report an answer.
   */
  early?: boolean;
  /**
   * Severity is an alert's, by the site's own rules.
   */
  severity?: "error" | "warning" | "info" | "success";
}
/**
 * Arrival is how the loading of another document ended.
 */
export interface Arrival {
  /**
   * Ending is "stayed" if the old document is still there, as after a download, and "lost" after a network error.
   */
  ending: "loaded" | "stayed" | "pending" | "lost";
  /**
   * Status is HTTP's, after any redirect.
   */
  status?: number;
  redirected?: boolean;
  /**
   * Shows is the worst that the new document shows: a failure's body, a field marked as invalid, a form to
   * sign in, or markup that usually holds an error.
   */
  shows?: "failure" | "invalid" | "signIn" | "error";
  /**
   * Page is the key of the new document's page, if it announced one.
   */
  page?: string;
  /**
   * Data is the answer that a WebMCP form leaves in the new document.
   */
  data?: unknown;
}
/**
 * After holds the new values of what an action changed. It is partial.
 */
export interface After {
  capabilities?: Capability[];
  records?: PageRecord[];
  state?: {
    [k: string]: unknown;
  };
  capabilitiesOmitted?: number;
  recordsOmitted?: number;
}
/**
 * BoundResponse is the detail of pling:response.
 */
export interface BoundResponse {
  instance?: string;
  response: unknown;
}
/**
 * Failure is a protocol failure or a business failure. Branch on its code, never on its message.
 */
export interface Failure {
  code: string;
  message: string;
  retryAfterMs?: number;
}
/**
 * InvokeResult holds either a business failure or the action's result.
 */
export interface InvokeResult {
  error?: Failure;
  result?: ActionResult;
}
/**
 * SurfaceResponse is the envelope that a page answers with.
 */
export interface SurfaceResponse {
  protocol: string;
  id: string;
  ok: boolean;
  /**
   * Result is a Snapshot for describe. For invoke it may be any JSON; ours is an InvokeResult.
   */
  result?: unknown;
  after?: After;
  error?: Failure;
  /**
   * Overview is a Snapshot of the page once an invoke has settled, if it was asked for. A page may leave it out.
   */
  overview?: unknown;
  timings?: Timings;
  activity?: Activity;
}
