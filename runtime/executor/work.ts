import type { Activity } from "../../protocol/index.ts";
import { markedMessages } from "../dom/severity.ts";
import { aborted } from "../dom/time.ts";
import * as LIMIT from "../limits.ts";
import { type Departure, watchDeparture } from "../watch/departure.ts";
import { layerChange, openLayers } from "../watch/layers.ts";
import { type Prompts, watchPrompts } from "../watch/prompts.ts";
import { Requests } from "../watch/requests.ts";
import { followTimers } from "../watch/timers.ts";
import { Tracer } from "../watch/tracer.ts";
import { type Elsewhere, watchWindows } from "../watch/windows.ts";

export interface WorkOptions {
  /** The longest wait for timers and requests. */
  settleTimeout?: number;
  /** Another runtime performs the action, in tasks that cannot be traced. */
  isForeign?: boolean;
}

/** All that one action sets going: what must be waited for, and what must be told. */
export class Work {
  readonly tracer = new Tracer();
  readonly settleMs: number;
  /** Resolves when another document starts to load. */
  readonly leaving: Promise<unknown>;
  /** Resolves when the first write leaves the page. */
  readonly writing: Promise<void>;
  /** Has the slow timers waited for too, and says whether there are any. */
  readonly awaitSlowTimers = followTimers(this.tracer);
  /** Called now and then while the work goes on. */
  onWait?: () => void;
  private requests: Requests;
  private departure: Departure;
  private prompts: Prompts;
  private elsewhere: () => Elsewhere;
  private layers = openLayers();
  private marked?: ReturnType<typeof markedMessages>;
  private hasScrolled = false;

  constructor({ settleTimeout = LIMIT.SETTLE_MS, isForeign = false }: WorkOptions = {}) {
    const { tracer } = this;
    const isOwn = () => isForeign || tracer.claim() !== undefined;
    this.settleMs = settleTimeout;
    this.requests = new Requests(tracer, isForeign);
    this.prompts = watchPrompts(tracer, isOwn);
    this.elsewhere = watchWindows(tracer, isOwn);
    this.departure = watchDeparture(tracer.signal, (moment) => tracer.follow(moment));
    this.leaving = aborted(this.departure.leaving);
    if (isForeign) this.marked = markedMessages();
    this.writing = new Promise((resolve) => {
      this.requests.onWrite = () => {
        // Only a server's answer can be contradicted by these, so most actions are spared the search.
        this.marked ??= markedMessages();
        resolve();
      };
    });
    const noteScroll = () => {
      this.hasScrolled = true;
    };
    addEventListener("scroll", noteScroll, { signal: tracer.signal, capture: true });
  }

  /** Runs code as the action's own. */
  own<T>(run: () => T): T {
    this.tracer.enter();
    return run();
  }

  get isNavigating(): boolean {
    return this.departure.leaving.aborted;
  }

  get hasWritten(): boolean {
    return this.requests.hasWritten;
  }

  /** The time, which stands still while one of the browser's dialogs waits for the person. */
  now(): number {
    return performance.now() - this.prompts.heldMs;
  }

  activity(): Activity {
    const { departure, downloads, prompts: leaving = [] } = this.departure;
    const { tab, hasPosted } = this.elsewhere();
    const { writes = [], reads } = this.requests.activity();
    if (hasPosted) writes.push({ state: "lost" });
    const prompts = [...this.prompts.list, ...leaving];
    return {
      writes: writes.length > 0 ? writes : undefined,
      reads,
      downloads,
      tab,
      dialog: layerChange(this.layers),
      scrolled: this.hasScrolled || undefined,
      prompts: prompts.length > 0 ? prompts : undefined,
      marked: this.newlyMarked(),
      departure,
    };
  }

  private newlyMarked(): Activity["marked"] {
    const { marked } = this;
    if (!marked) return undefined;
    const came = markedMessages().filter(
      ([severity, text, element]) =>
        !marked.some(([was, oldText, old]) => was === severity && (oldText === text || old === element)),
    );
    return (["error", "success"] as const).find((wanted) => came.some(([severity]) => severity === wanted));
  }
}
