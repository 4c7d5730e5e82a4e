import type { ActionResult, Activity } from "../../protocol/index.ts";
import { aborted } from "../dom/time.ts";
import * as LIMIT from "../limits.ts";
import { type Departure, watchDeparture } from "../watch/departure.ts";
import { followRequests } from "../watch/requests.ts";
import { followTimers } from "../watch/timers.ts";
import { Tracer } from "../watch/tracer.ts";
import { ACTING, type Acting, type Lingering, type Witness } from "../watch/witness.ts";

export interface WorkOptions extends Pick<Acting, "values"> {
  /** The longest wait for timers and requests. */
  settleTimeout?: number;
  isForeign?: boolean;
  /** It works on data alone, so there is no paint to wait for. */
  isUnseen?: boolean;
}

/** All that one action sets going: what must be waited for, and what must be told. */
export class Work {
  readonly tracer = new Tracer();
  readonly settleMs: number;
  readonly isUnseen?: boolean;
  /** Resolves when another document starts to load. */
  readonly leaving: Promise<unknown>;
  /** Called now and then while the work goes on. */
  onWait?: () => void;
  #witness?: Witness;
  #departure: Departure;
  #awaitSlowTimers = followTimers(this.tracer);

  constructor({ settleTimeout = LIMIT.SETTLE_MS, isForeign = false, isUnseen, values }: WorkOptions) {
    const { tracer } = this;
    const acting: Acting = {
      signal: tracer.signal,
      isForeign,
      values,
      isOwn: () => tracer.claim() !== undefined,
      follow: (promise) => tracer.follow(promise, tracer.claim() ?? []),
    };
    followRequests(tracer);
    document.dispatchEvent(new CustomEvent(ACTING, { detail: acting }));
    this.#witness = acting.witness;
    tracer.onTurn = acting.onTurn;
    this.settleMs = settleTimeout;
    this.isUnseen = isUnseen;
    this.#departure = watchDeparture(tracer.signal, acting.follow);
    this.leaving = aborted(this.#departure.leaving);
  }

  /** Runs code as the action's own. */
  own<T>(run: () => T): T {
    this.tracer.enter();
    return run();
  }

  get isNavigating(): boolean {
    return this.#departure.leaving.aborted;
  }

  /** The time, which stands still while one of the browser's dialogs waits for the person. */
  now(): number {
    return performance.now() - (this.#witness?.heldMs ?? 0);
  }

  /** Lets the witness look longer at a write that has settled. */
  async linger(result: ActionResult, signal: AbortSignal, settle: Lingering["settle"]): Promise<void> {
    if (this.isNavigating || result.unsettled || signal.aborted) return;
    const stop = Promise.race([this.leaving, aborted(signal)]);
    await this.#witness?.linger({ result, stop, settle, awaitSlowTimers: this.#awaitSlowTimers });
  }

  activity(): Activity {
    const { departure, downloads, prompts: leaving = [] } = this.#departure;
    const { prompts = [], ...told } = this.#witness?.activity() ?? {};
    const asked = [...prompts, ...leaving];
    return { ...told, departure, downloads, prompts: asked.length > 0 ? asked : undefined };
  }
}
