import {
  checkRequest,
  type DescribeInput,
  type Snapshot,
  SURFACE,
  type SurfaceRequest,
  type SurfaceResponse,
} from "../../protocol/index.ts";
import { type Invocation, type Outcome, refuseIfWithdrawn } from "../executor/call.ts";
import { BadRequest, causeOf, Refusal } from "../failure.ts";
import { Reader } from "../registry/reader.ts";
import type { Vault } from "../registry/sensitive.ts";
import { seal } from "./seal.ts";

const REMEMBERED_IDS = 10_000;
const LONGEST_MESSAGE = 1000;

/** What differs between the kinds of page. It stops a request by throwing a Refusal. */
export interface Backend {
  /** Knows the sensitive values, which no response may hold. */
  vault: Vault;
  describe(input: DescribeInput): Snapshot | Promise<Snapshot>;
  invoke(call: Invocation): Promise<Outcome>;
  /** The view that an invoke's response brings, with the feature "overview". */
  overview?(): Promise<Snapshot | undefined>;
}

export interface Terms {
  approved?: boolean;
  expiresAt?: number;
  overview?: boolean;
}

type Answer = Omit<SurfaceResponse, "protocol" | "id">;

/** Answers `pling.surface/0.1` envelopes. Invokes run one at a time, and never twice; describe does not wait for them. */
export class Surface {
  #backend: Backend;
  #seen = new Set<string>();
  #pending = new Map<string, AbortController>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(backend: Backend) {
    this.#backend = backend;
  }

  async handle(envelope: unknown, terms: Terms = {}): Promise<SurfaceResponse> {
    const request = envelope as SurfaceRequest;
    const answer = await this.#answer(request, terms).catch((thrown) => this.#failure(thrown));
    const id = typeof request?.id === "string" ? request.id.slice(0, 1000) : "";
    return seal({ protocol: SURFACE, id, ...answer }, this.#backend.vault);
  }

  cancel(id: string): void {
    this.#pending.get(id)?.abort();
  }

  cancelAll(): void {
    for (const id of this.#pending.keys()) this.cancel(id);
  }

  async #answer(request: SurfaceRequest, terms: Terms): Promise<Answer> {
    const failure = checkRequest(request);
    if (failure) throw new BadRequest(failure.code, failure.message);
    if (request.method === "invoke") return this.#invoke(request, terms);
    return { ok: true, result: await this.#backend.describe(request.input ?? {}) };
  }

  #failure(thrown: unknown): Answer {
    const error = {
      code: thrown instanceof Refusal ? thrown.code : "INTERNAL_ERROR",
      message: new Reader(this.#backend.vault).text(causeOf(thrown), LONGEST_MESSAGE),
    };
    const isBusiness = thrown instanceof Refusal && !(thrown instanceof BadRequest);
    return isBusiness ? { ok: true, result: { error } } : { ok: false, error };
  }

  async #invoke({ id, capability = "", input = {} }: SurfaceRequest, terms: Terms): Promise<Answer> {
    this.#refuseReplay(id);
    const controller = new AbortController();
    this.#pending.set(id, controller);
    const told: Pick<Answer, "activity" | "timings"> = {};
    let lapStart = performance.now();
    const call: Invocation = {
      capability,
      input,
      approved: terms.approved,
      expiresAt: terms.expiresAt,
      signal: controller.signal,
      lap(stage) {
        const now = performance.now();
        told.timings = { ...told.timings, [stage]: Math.round(now - lapStart) };
        lapStart = now;
      },
      tell(activity) {
        told.activity = activity;
      },
    };
    try {
      const { result, after } = await this.#inTurn(call);
      const overview = terms.overview && !result.navigating ? await this.#backend.overview?.() : undefined;
      return { ok: true, result: { result }, after, overview, ...told };
    } catch (thrown) {
      return { ...this.#failure(thrown), activity: told.activity };
    } finally {
      this.#pending.delete(id);
    }
  }

  #refuseReplay(id: string): void {
    if (this.#seen.has(id)) throw new BadRequest("REPLAY_DETECTED", "This request id has been used before.");
    this.#seen.add(id);
    if (this.#seen.size > REMEMBERED_IDS) this.#seen.delete(this.#seen.values().next().value ?? "");
  }

  #inTurn(call: Invocation): Promise<Outcome> {
    const turn = this.#queue.then(() => {
      refuseIfWithdrawn(call);
      return this.#backend.invoke(call);
    });
    // The queue must not hold on to the outcome, or to what an error refers to.
    const forget = () => {};
    this.#queue = turn.then(forget, forget);
    return turn;
  }
}
