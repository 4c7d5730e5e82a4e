import * as LIMIT from "../limits.ts";
import type { Tracer } from "./tracer.ts";
import { type Wrapper, wrap } from "./wrap.ts";

/** Every `await sleep()` has the same native callback, so a few of those in a row are not yet a loop. */
const SLEEPS_IN_A_ROW = 4;

/**
 * Follows the timers and frames that an action starts. A slow one may hold back a write, or may only hide a
 * toast, so it is waited for only once the function that this gives is called. That says whether there was any.
 */
export function followTimers(tracer: Tracer): () => boolean {
  const slow = new Set<string>();

  function follow(start: string, clear: string, kind: string, slowest: number): void {
    const schedule: Wrapper = (call, args) => {
      const [callback, delay, ...rest] = args;
      const never = kind === "frame" ? document.hidden : Number(delay) > slowest;
      if (typeof callback !== "function" || never) return call(...args);
      const source = String(callback);
      const lineage = tracer.claim(
        `${delay} ${source}`,
        source.includes("[native code]") ? SLEEPS_IN_A_ROW : 1,
      );
      if (!lineage) return call(...args);
      function fire(this: unknown, ...passed: unknown[]): unknown {
        if (slow.delete(job)) tracer.start(job);
        tracer.finish(job, lineage);
        return callback.apply(this, passed);
      }
      const id = call(fire, delay, ...rest);
      const job = kind + id;
      if (Number(delay) > LIMIT.TIMER_MS) slow.add(job);
      else tracer.start(job);
      return id;
    };
    const cancel: Wrapper = (call, args) => {
      slow.delete(kind + args[0]);
      tracer.finish(kind + args[0]);
      return call(...args);
    };
    wrap(window, start, schedule, tracer.signal);
    wrap(window, clear, cancel, tracer.signal);
  }

  follow("setTimeout", "clearTimeout", "timer", LIMIT.SLOW_TIMER_MS);
  // Only an interval's first tick is followed: RxJS debounces with one.
  follow("setInterval", "clearInterval", "timer", LIMIT.TIMER_MS);
  follow("requestAnimationFrame", "cancelAnimationFrame", "frame", 0);

  return () => {
    for (const job of slow) tracer.start(job);
    return slow.size > 0;
  };
}
