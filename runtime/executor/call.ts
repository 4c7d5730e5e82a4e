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
  const fate = signal.aborted ? "was cancelled" : expiresAt && Date.now() > expiresAt && "expired";
  if (fate) throw new Refusal("PERMISSION_DENIED", `The request ${fate} before the action started.`);
}
