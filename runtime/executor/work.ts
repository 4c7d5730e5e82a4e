import type { Activity } from "../../protocol/index.ts";
import { aborted, within } from "../dom/time.ts";
import * as LIMIT from "../limits.ts";
import { type Departure, watchDeparture } from "../watch/departure.ts";
import { followRequests } from "../watch/requests.ts";
import { followTimers } from "../watch/timers.ts";
import { Tracer } from "../watch/tracer.ts";
import { ACTING, type Acting, type Witness } from "../watch/witness.ts";

export interface WorkOptions {
  /** The longest wait for timers and requests. */
  settleTimeout?: number;
  isForeign?: boolean;
}

/** All that one action sets going: what must be waited for, and what must be told. */
export class Work {
  readonly tracer = new Tracer();
  readonly settleMs: number;
  readonly witness?: Witness;
  /** Resolves when another document starts to load. */
  readonly leaving: Promise<unknown>;
  /** Has the slow timers waited for too, and says whether there are any. */
  readonly awaitSlowTimers = followTimers(this.tracer);
  /** Called now and then while the work goes on. */
  onWait?: () => void;
  private departure: Departure;

  constructor({ settleTimeout = LIMIT.SETTLE_MS, isForeign = false }: WorkOptions) {
    const { tracer } = this;
    const acting: Acting = {
      signal: tracer.signal,
      isForeign,
      isOwn: () => tracer.claim() !== undefined,
      follow: (promise) => tracer.follow(promise, tracer.claim() ?? []),
    };
    followRequests(tracer);
    document.dispatchEvent(new CustomEvent(ACTING, { detail: acting }));
    this.witness = acting.witness;
    this.settleMs = settleTimeout;
    this.departure = watchDeparture(tracer.signal, acting.follow);
    this.leaving = aborted(this.departure.leaving);
  }

  /** Runs code as the action's own. */
  own<T>(run: () => T): T {
    this.tracer.enter();
    return run();
  }

  get isNavigating(): boolean {
    return this.departure.leaving.aborted;
  }

  /** The time, which stands still while one of the browser's dialogs waits for the person. */
  now(): number {
    return performance.now() - (this.witness?.heldMs ?? 0);
  }

  /** Gives a write of which nothing has come a moment more, for a request that could not be traced to it. */
  awaitWrite(signal: AbortSignal): Promise<void> {
    return within(LIMIT.QUIET_MS, this.witness?.writing ?? this.leaving, this.leaving, aborted(signal));
  }

  activity(): Activity {
    const { departure, downloads, prompts: leaving = [] } = this.departure;
    const { prompts = [], ...told } = this.witness?.activity() ?? {};
    const asked = [...prompts, ...leaving];
    return { ...told, departure, downloads, prompts: asked.length > 0 ? asked : undefined };
  }
}
