// The page's side of the binding, for the surfaces that the extension puts over pages of other kinds.
import {
  checkRequest,
  type DescribeInput,
  readDetail,
  type Snapshot,
  SURFACE,
  type SurfaceRequest,
  type SurfaceResponse,
} from "../../protocol";
import { type Call, type Outcome, refuseIfWithdrawn } from "../../runtime/executor/call";
import { BadRequest, causeOf, Refusal } from "../../runtime/failure";
import { dispatch } from "./binding";

export type Invocation = Omit<Call, "registry">;

export const refuseIfLate = (call: Invocation): void => refuseIfWithdrawn(call as Call);

/** What differs between the kinds of page. It stops a request by throwing a Refusal. */
export interface Backend {
  describe(input: DescribeInput): Snapshot | Promise<Snapshot>;
  invoke(call: Invocation): Promise<Outcome>;
  /** Has the last word on every response. */
  seal?(response: SurfaceResponse): SurfaceResponse;
}

type Terms = Pick<Invocation, "approved" | "expiresAt">;
type Answer = Omit<SurfaceResponse, "protocol" | "id">;

/** Invokes run one at a time, and never twice; describe does not wait for them. */
export class Adapter {
  private readonly stopping = new AbortController();
  /** Aborts when the adapter has left the page for good. */
  readonly signal = this.stopping.signal;
  private isAnnounced = false;
  private readonly seen = new Set<string>();
  private readonly pending = new Map<string, AbortController>();
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly instance: string,
    private readonly backend: Backend,
  ) {
    // A copy from before the extension was reloaded would run every action a second time.
    this.send("detach");
    this.on("detach", () => this.stop());
    this.on("cancel", ({ id }) => this.pending.get(id as string)?.abort());
    this.on("discover", () => this.isAnnounced && this.announce());
    this.on("request", async ({ request, approved, expiresAt }) => {
      if (!this.isAnnounced) return;
      const terms = { approved: approved === true, expiresAt: Number(expiresAt) || undefined };
      this.send("response", { response: await this.answer(request as SurfaceRequest, terms) });
    });
  }

  announce(): void {
    if (this.signal.aborted) return;
    this.isAnnounced = true;
    this.send("announce", { protocol: SURFACE, confirms: "client", features: ["cancel"] });
  }

  changed(): void {
    if (this.isAnnounced) this.send("changed");
  }

  withdraw(): void {
    if (this.isAnnounced) this.send("withdraw");
    this.isAnnounced = false;
  }

  stop(): void {
    this.stopping.abort();
    for (const call of this.pending.values()) call.abort();
    this.withdraw();
  }

  private send(event: string, detail: object = {}): void {
    dispatch(event, { instance: this.instance, ...detail });
  }

  /** Only a discover may go without our name: any other such event is meant for a page's own runtime. */
  private on(name: string, handle: (detail: Record<string, unknown>) => unknown): void {
    const listener = (event: Event): void => {
      const detail = readDetail(event) ?? {};
      if (name === "discover" || detail.instance === this.instance) handle(detail);
    };
    document.addEventListener(`pling:${name}`, listener, { signal: this.signal });
  }

  private async answer(request: SurfaceRequest, terms: Terms): Promise<SurfaceResponse> {
    let answer: Answer;
    try {
      const failure = checkRequest(request);
      if (failure) throw new BadRequest(failure.code, failure.message);
      answer =
        request.method === "describe"
          ? { ok: true, result: await this.backend.describe(request.input ?? {}) }
          : await this.invoke(request, terms);
    } catch (thrown) {
      const error = {
        code: thrown instanceof Refusal ? thrown.code : "INTERNAL_ERROR",
        message: causeOf(thrown),
      };
      const isBusiness = thrown instanceof Refusal && !(thrown instanceof BadRequest);
      answer = isBusiness ? { ok: true, result: { error } } : { ok: false, error };
    }
    const response = { protocol: SURFACE, id: String(request?.id ?? ""), ...answer };
    return this.backend.seal?.(response) ?? response;
  }

  private async invoke({ id, capability = "", input = {} }: SurfaceRequest, terms: Terms): Promise<Answer> {
    if (this.seen.has(id)) throw new BadRequest("REPLAY_DETECTED", "This request id has been used before.");
    this.seen.add(id);
    const controller = new AbortController();
    this.pending.set(id, controller);
    const call = { ...terms, capability, input, signal: controller.signal };
    const turn = this.queue.then(() => {
      refuseIfLate(call);
      return this.backend.invoke(call);
    });
    this.queue = turn.catch(() => {});
    try {
      const { result, after } = await turn;
      return { ok: true, result: { result }, after };
    } finally {
      this.pending.delete(id);
    }
  }
}
