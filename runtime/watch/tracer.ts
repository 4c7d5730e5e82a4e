// Tells the code that runs for an action from the rest of the page's.
//
// Browsers have no async context, so it is traced by hand. Code is the action's own while it runs in the
// task of the action, of one of its timers, or of the answer to one of its requests. The page's clocks
// and polls run in tasks of their own, and are never followed.

/** How many promise hops after an owned callback still count as its continuation. */
const HOPS = 200;
/** How long after the next render a framework's scheduler, or another event, is taken to be working for the action. */
const AFTERMATH_MS = 100;

/** The timers and requests that led to the running code. One that recurs in it is a loop. */
export type Lineage = readonly string[];

export class Tracer {
  /** Counts the owned callbacks so far; each may have queued a render. */
  turns = 0;
  /** Called when the action's own code begins to run, and when it has stopped. No other code runs in between. */
  onTurn?: (isStart: boolean) => void;
  #stopping = new AbortController();
  readonly signal = this.#stopping.signal;
  #pending = new Set<unknown>();
  /** Requests and sockets, whose events come in tasks of their own. */
  #sources = new WeakMap<object, Lineage>();
  #current?: Lineage;
  #last: Lineage = [];
  #aftermath = 0;
  #wake = () => {};

  get isIdle(): boolean {
    return this.#pending.size === 0;
  }

  idle(): Promise<void> {
    return new Promise((resolve) => {
      this.#wake = resolve;
      if (this.isIdle) resolve();
    });
  }

  /** Makes the running task the action's own. */
  enter(lineage: Lineage = []): void {
    const turn = ++this.turns;
    if (!this.#current) this.onTurn?.(true);
    this.#current = lineage;
    const hop = (left: number) => {
      if (turn !== this.turns) return;
      if (left > 0) return queueMicrotask(() => hop(left - 1));
      this.#current = undefined;
      this.#last = lineage;
      this.#aftermath = Number.POSITIVE_INFINITY;
      this.onTurn?.(false);
    };
    hop(HOPS);
  }

  /** Notes that the page has rendered since the last turn, however long that took. */
  rendered(): void {
    this.#aftermath = Math.min(this.#aftermath, performance.now() + AFTERMATH_MS);
  }

  /** The lineage for work that starts now, or nothing if it is not the action's, or has begun to loop. */
  claim(key = "request", repeats = Number.POSITIVE_INFINITY): Lineage | undefined {
    if (this.signal.aborted) return undefined;
    const source = window.event?.target ?? window;
    // A timer has no event, and a poll's next request follows from its last.
    const isScheduled =
      source !== window && !(source instanceof XMLHttpRequest) && performance.now() < this.#aftermath;
    const lineage = this.#current ?? this.#sources.get(source) ?? (isScheduled ? this.#last : undefined);
    return lineage && lineage.filter((had) => had === key).length < repeats ? [...lineage, key] : undefined;
  }

  /** Takes the events of a request as the action's own. */
  adopt(source: object, lineage: Lineage): void {
    this.#sources.set(source, lineage);
  }

  start(job: unknown): void {
    this.#pending.add(job);
  }

  /** With a lineage, what the job goes on to do is the action's too. */
  finish(job: unknown, lineage?: Lineage): void {
    if (!this.#pending.delete(job)) return;
    if (lineage) this.enter(lineage);
    if (this.isIdle) this.#wake();
  }

  /** Waits for a promise. The page must get the derived one, so that a rejection which it ignores is still reported. */
  follow<T>(promise: Promise<T>, lineage?: Lineage): Promise<T> {
    this.start(promise);
    return promise.finally(() => this.finish(promise, lineage));
  }

  stop(): void {
    // With no reason given, the browser would make an exception, which takes a millisecond.
    this.#stopping.abort(0);
  }
}
