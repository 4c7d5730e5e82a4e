/** A page's main thread does the work, and may be busy with the inspector for at most a fifth of its time. */
const REST_PER_WORK = 4;

/** Repeats some work while the inspector can be seen. Gives a function that brings the next round forward. */
export function poll(leastMs: number, work: () => Promise<unknown>): () => void {
  let wake = (): void => {};
  void (async () => {
    for (;;) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
      });
      const started = performance.now();
      // In DevTools, a panel that is not showing has no size.
      if (!document.hidden && innerWidth > 0) await work();
      const rest = Math.min(Math.max(leastMs, REST_PER_WORK * (performance.now() - started)), 10 * leastMs);
      await Promise.race([woken, new Promise((resolve) => setTimeout(resolve, rest))]);
    }
  })();
  return () => wake();
}
