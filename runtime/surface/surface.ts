import {
  checkRequest,
  SURFACE,
  type SurfaceRequest,
  type SurfaceResponse,
  type Timings,
} from "../../protocol/index.ts";
import { execute } from "../executor/execute.ts";
import { BadRequest, causeOf, Refusal } from "../failure.ts";
import { Reader } from "../registry/reader.ts";
import type { Registry } from "../registry/registry.ts";
import { describe, type Memory } from "./describe.ts";
import { readAll } from "./records.ts";
import { Scene } from "./scene.ts";
import { seal } from "./seal.ts";

const REMEMBERED_IDS = 10_000;
const LONGEST_MESSAGE = 1000;

export interface Terms {
  approved?: boolean;
  expiresAt?: number;
  overview?: unknown;
}

type Answer = Omit<SurfaceResponse, "protocol" | "id">;

/** Answers `pling.surface/0.1` envelopes. Invokes run one at a time; describe never waits for them. */
export class Surface {
  private registry: Registry;
  private memory: Memory = {};
  private seen = new Set<string>();
  private pending = new Map<string, AbortController>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(registry: Registry) {
    this.registry = registry;
  }

  async handle(envelope: unknown, terms: Terms = {}): Promise<SurfaceResponse> {
    const request = envelope as SurfaceRequest;
    const { vault } = this.registry;
    let answer: Answer;
    try {
      const failure = checkRequest(envelope);
      if (failure) throw new BadRequest(failure.code, failure.message);
      answer =
        request.method === "describe"
          ? { ok: true, result: describe(request.input ?? {}, new Scene(this.registry, true), this.memory) }
          : await this.invoke(request, terms);
    } catch (thrown) {
      const code = thrown instanceof Refusal ? thrown.code : "INTERNAL_ERROR";
      const isBusiness = thrown instanceof Refusal && !(thrown instanceof BadRequest);
      // The page's words may quote a sensitive value that no request has read yet.
      if (isBusiness) readAll(new Scene(this.registry));
      const error = { code, message: new Reader(vault).text(causeOf(thrown), LONGEST_MESSAGE) };
      answer = isBusiness ? { ok: true, result: { error } } : { ok: false, error };
    }
    const id = typeof request?.id === "string" ? request.id.slice(0, 1000) : "";
    return seal({ protocol: SURFACE, id, ...answer }, vault);
  }

  cancel(id: string): void {
    this.pending.get(id)?.abort();
  }

  private async invoke({ id, capability = "", input = {} }: SurfaceRequest, terms: Terms): Promise<Answer> {
    if (this.seen.has(id)) throw new BadRequest("REPLAY_DETECTED", "This request id has been used before.");
    this.seen.add(id);
    if (this.seen.size > REMEMBERED_IDS) this.seen.delete(this.seen.values().next().value ?? "");
    const controller = new AbortController();
    this.pending.set(id, controller);
    const timings: Timings = {};
    let last = performance.now();
    const lap = (stage: keyof Timings) => {
      const now = performance.now();
      timings[stage] = Math.round(now - last);
      last = now;
    };
    const call = { ...terms, registry: this.registry, capability, input, signal: controller.signal };
    const turn = this.queue.then(() => execute(call, lap));
    // The queue must not hold on to the outcome, or to what an error refers to.
    const forget = () => {};
    this.queue = turn.then(forget, forget);
    try {
      const { result, after } = await turn;
      // The result has just taken a thorough look. If another one fails, the client must still get the result.
      const look = () => describe({ window: "overview" }, new Scene(this.registry), this.memory);
      const overview =
        terms.overview && !result.navigating ? new Reader(this.registry.vault).attempt(id, look) : undefined;
      return { ok: true, result: { result }, after, overview, timings };
    } finally {
      this.pending.delete(id);
    }
  }
}
