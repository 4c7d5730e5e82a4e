// The part of upstream Pling's registry that attaching relies on. None of it is documented for outsiders.
import type { PageContext, Region } from "../../../protocol";
import type { Expectation, Input, Schema } from "../../../runtime/types";

/** An action as a snapshot lists it. */
export interface ListedAction {
  id: string;
  description: string;
  kind?: string;
  approval?: string;
  params?: Schema;
  scopePath?: string[];
  handoff?: Handoff | string | boolean;
  flowSteps?: number;
  label?: string;
  examples?: string[];
  summary?: string;
  playbook?: string[];
  successHint?: string;
}

export interface PageSnapshot extends Partial<Omit<PageContext, "regions">> {
  actions: ListedAction[];
  offscreenRecordActions?: ListedAction[];
  scopes?: Region[];
}

export interface Handoff {
  reason: string;
  expect?: Expectation;
  timeout?: number;
}

export interface FlowStep {
  action: string;
  args?: Input | ((input: Input) => Input);
  expect?: Expectation;
  optional?: boolean;
}

/** The page's own way to do an action. It checks nothing itself. */
export interface Binding {
  descriptor: { kind?: string; confirm?: boolean | "always"; params?: Schema; modelVisible?: boolean };
  isAvailable(): boolean | { available: boolean; reason?: string };
  run?(input: Input): unknown;
  isVisible?(): boolean;
  reveal?(): unknown;
  /** Has the page draw attention to the action's element. */
  presence?(state: "acting" | "waiting" | "idle"): void;
  resolveParams?(): Schema;
  expect?: Expectation;
  handoff?: Handoff | string | boolean;
  steps?: readonly FlowStep[];
}

export interface PageRegistry {
  snapshot(options?: { recordLimit?: number }): PageSnapshot;
  /** Also gives actions that are hidden from models. */
  get(id: string): Binding | undefined;
  onChange(listener: () => void): (() => void) | undefined;
  resolveSensitiveArgs(input: Input): Input;
  redactText(text: string): string;
}

const METHODS = ["snapshot", "get", "onChange", "resolveSensitiveArgs", "redactText"] as const;

/** A registry that lacks a part is refused whole: the missing part might be the one that keeps a secret. */
export function isRegistry(value: unknown): value is PageRegistry {
  const registry = value as PageRegistry | undefined;
  try {
    if (!registry || !METHODS.every((name) => typeof registry[name] === "function")) return false;
    const { actions, records, offscreenRecordActions = [] } = registry.snapshot({ recordLimit: 0 });
    const isUsable = ({ id, description }: ListedAction): boolean =>
      typeof description === "string" && typeof registry.get(id)?.isAvailable === "function";
    return Array.isArray(records) && [...actions, ...offscreenRecordActions].every(isUsable);
  } catch {
    return false;
  }
}
