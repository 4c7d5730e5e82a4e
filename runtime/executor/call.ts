import type { ActionResult, After } from "../../protocol/index.ts";
import { Refusal } from "../failure.ts";
import type { Registry } from "../registry/registry.ts";
import type { Input } from "../types.ts";

/** One invoke. */
export interface Call {
  registry: Registry;
  capability: string;
  input: Input;
  approved?: boolean;
  expiresAt?: number;
  signal: AbortSignal;
}

export interface Outcome {
  result: ActionResult;
  after?: After;
}

/** Names an action by ids alone, since its element may be replaced during any wait. */
export interface Address {
  capability: string;
  record?: string;
}

export function refuseIfWithdrawn({ signal, expiresAt }: Call): void {
  if (signal.aborted)
    throw new Refusal("PERMISSION_DENIED", "The request was cancelled before the action started.");
  if (expiresAt && Date.now() > expiresAt) {
    throw new Refusal("PERMISSION_DENIED", "The request expired before the action started.");
  }
}
