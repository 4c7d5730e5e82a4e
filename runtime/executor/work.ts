// Follows the timers and requests that an action starts, and no others.
//
// Browsers have no async context, so it is traced by hand. Code is the action's own while it runs in the
// task of the action, of one of its timers, or of the answer to one of its requests. The page's clocks
// and polls run in tasks of their own, and are never followed. The wrappers exist only while an action's
// work runs, and pass every argument, result and error through.
import { aborted } from "../dom/time.ts";
import * as LIMIT from "../limits.ts";
import { watchLeaving } from "./leaving.ts";

/** How many promise hops after an owned callback still count as its continuation. */
const HOPS = 200;
/** How long after it a framework's scheduler, or a DOM event, is taken to be working for the action. */
const AFTERMATH_MS = 100;
/** Requests in a row, with their bodies. The time limit ends the wait well before this does. */
const MOST_REQUESTS = 9999;
const BODY_READERS = ["json", "text", "blob", "arrayBuffer", "formData", "bytes"];

export interface Work {
  /** Runs code as the action's own. */
  own<T>(run: () => T): T;
  readonly isIdle: boolean;
  /** Counts the owned callbacks so far; each may have queued a render. */
  readonly turns: number;
  idle(): Promise<void>;
  readonly isNavigating: boolean;
  /** Resolves when another document starts to load. */
  leaving: Promise<unknown>;
  stop(): void;
}

// biome-ignore lint/suspicious/noExplicitAny: the wrappers pass on whatever the platform's functions take.
type Native = (this: any, ...args: any[]) => any;

/** The timers and requests that led to the running code. One that recurs in it is a loop. */
type Lineage = readonly string[];

export function followWork(): Work {
  const stopped = new AbortController();
  const pending = new Set<unknown>();
  // The events of a request that is ours come in tasks of their own.
  const requests = new WeakMap<object, Lineage>();
  let current: Lineage | undefined;
  let last: Lineage = [];
  let aftermath = 0;
  let turns = 0;
  let wake = () => {};

  function enter(lineage: Lineage): void {
    const turn = ++turns;
    current = lineage;
    const hop = (left: number) => {
      if (turn !== turns) return;
      if (left > 0) return queueMicrotask(() => hop(left - 1));
      current = undefined;
      last = lineage;
      aftermath = performance.now() + AFTERMATH_MS;
    };
    hop(HOPS);
  }

  /** The lineage for work that starts now, or nothing if it is not the action's, or has begun to loop. */
  function claim(key = "request", repeats = MOST_REQUESTS): Lineage | undefined {
    if (stopped.signal.aborted) return undefined;
    const source = window.event?.target ?? window;
    const isScheduled =
      (source instanceof MessagePort || source instanceof Node) && performance.now() < aftermath;
    const lineage = current ?? requests.get(source) ?? (isScheduled ? last : undefined);
    return lineage && lineage.filter((had) => had === key).length < repeats ? [...lineage, key] : undefined;
  }

  function finish(job: unknown, lineage?: Lineage): void {
    if (!pending.delete(job)) return;
    if (lineage) enter(lineage);
    if (pending.size === 0) wake();
  }

  function wrap(
    owner: object,
    name: string,
    wrapper: (call: Native, args: unknown[], self: unknown) => unknown,
  ): void {
    const original = Reflect.get(owner, name) as Native | undefined;
    if (!original) return;
    const proxy = new Proxy(original, {
      apply: (_, self, args) => wrapper((...passed) => original.apply(self, passed), args, self),
    });
    Reflect.set(owner, name, proxy);
    // If the page has wrapped it again meanwhile, ours stays beneath and only passes calls on.
    stopped.signal.addEventListener(
      "abort",
      () => Reflect.get(owner, name) === proxy && Reflect.set(owner, name, original),
    );
  }

  function wrapTimer(start: string, clear: string, kind: string): void {
    wrap(window, start, (call, args) => {
      const [callback, delay, ...rest] = args;
      const isShort = kind === "frame" ? !document.hidden : !(Number(delay) >= LIMIT.TIMER_MS);
      if (typeof callback !== "function" || !isShort) return call(...args);
      const source = String(callback);
      // Every `await sleep()` has the same native callback, so a few of those in a row are not yet a loop.
      const lineage = claim(`${delay} ${source}`, source.includes("[native code]") ? 4 : 1);
      if (!lineage) return call(...args);
      const id = call(
        function (this: unknown, ...passed: unknown[]) {
          finish(kind + id, lineage);
          return callback.apply(this, passed);
        },
        delay,
        ...rest,
      );
      pending.add(kind + id);
      return id;
    });
    wrap(window, clear, (call, args) => {
      finish(kind + args[0]);
      return call(...args);
    });
  }

  function wrapPromise(owner: object, name: string): void {
    wrap(owner, name, (call, args) => {
      const lineage = claim();
      const promise = call(...args);
      if (!lineage || !(promise instanceof Promise)) return promise;
      pending.add(promise);
      // The page gets the derived promise, so that a rejection which it ignores is still reported.
      return promise.finally(() => finish(promise, lineage));
    });
  }

  wrapTimer("setTimeout", "clearTimeout", "timer");
  // Only an interval's first tick is followed: RxJS debounces with one.
  wrapTimer("setInterval", "clearInterval", "timer");
  wrapTimer("requestAnimationFrame", "cancelAnimationFrame", "frame");
  wrapPromise(window, "fetch");
  for (const name of BODY_READERS) wrapPromise(Response.prototype, name);
  wrap(XMLHttpRequest.prototype, "send", (call, args, self) => {
    const request = self as XMLHttpRequest;
    const lineage = claim();
    call(...args);
    // A synchronous request is over already.
    if (!lineage || request.readyState === 4) return;
    requests.set(request, lineage);
    pending.add(request);
    request.addEventListener("loadend", () => finish(request, lineage), { once: true });
  });

  const departure = watchLeaving(stopped.signal);
  return {
    own(run) {
      enter([]);
      return run();
    },
    get isIdle() {
      return pending.size === 0;
    },
    get turns() {
      return turns;
    },
    idle: () =>
      new Promise((resolve) => {
        wake = resolve;
        if (pending.size === 0) resolve();
      }),
    get isNavigating() {
      return departure.aborted;
    },
    leaving: aborted(departure),
    // With no reason given, the browser would make an exception, which takes a millisecond.
    stop: () => stopped.abort(0),
  };
}
