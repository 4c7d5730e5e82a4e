import type { ActionResult, Activity, After, Timings } from "../../protocol/index.ts";
import { Refusal } from "../failure.ts";
import type { Action } from "../registry/model.ts";
import type { Registry } from "../registry/registry.ts";
import type { Input } from "../types.ts";

/** One invoke, on any kind of page. */
export interface Invocation {
  capability: string;
  input: Input;
  approved?: boolean;
  expiresAt?: number;
  signal: AbortSignal;
  /** Ends a stage of its timeline. */
  lap(stage: keyof Timings): void;
  /** Adds what the action did to the response, be that a result or a failure. */
  tell(activity: Activity): void;
}

/** One invoke of our own runtime. */
export interface Call extends Invocation {
  registry: Registry;
}

export interface Outcome {
  result: ActionResult;
  after?: After;
}

/** Names an action by ids alone, since its element may be replaced during any wait. */
export interface Address {
  capability: string;
  record?: string;
  /** A collection's own action, which has no element to lose. */
  action?: Action;
}

export function refuseIfWithdrawn({ signal, expiresAt }: Invocation): void {
  const refuse = (fate: string) =>
    new Refusal("PERMISSION_DENIED", `The request ${fate} before the action started.`);
  if (signal.aborted) throw refuse("was cancelled");
  if (expiresAt && Date.now() > expiresAt) throw refuse("expired");
}
