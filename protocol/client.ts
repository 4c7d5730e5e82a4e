import type { Methods, Problem } from "./types.gen";

export type Method = keyof Methods;
export type Params<M extends Method> = Methods[M]["params"];
export type Result<M extends Method> = Methods[M]["result"];

export type Notification =
  | "conversation/entry"
  | "local/progress"
  | "browser/pages"
  | "browser/sightings"
  | "sharing/changed"
  | "policy/changed";

/** A screen's way to the host, over any transport. It connects again by itself after the host was lost. */
export interface Client {
  /** Rejects with a ProblemError. */
  call<M extends Method>(method: M, params: Params<M>): Promise<Result<M>>;
  on<M extends Notification>(method: M, listener: (params: Params<M>) => void): () => void;
  /** Fires when a host that this client was using has gone, with the cause if that is known. */
  onLost(listener: (cause?: Problem) => void): () => void;
  /** Fires when the client has connected again by itself, and may have missed entries. */
  onBack?(listener: () => void): () => void;
}
