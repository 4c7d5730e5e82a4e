// Waiting that also works in a hidden tab, where frames never come and chained timers all but stop.

// Taken at load, so that the runtime's own waits are never mistaken for an action's work.
const { setTimeout: later, clearTimeout: cancel, requestAnimationFrame: nextFrame } = globalThis;

/** Resolves in a new task. */
export const tick = (): Promise<void> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    port2.postMessage(0);
  });

/** Resolves when any of `events` does, or after a time. */
export async function within(ms: number, ...events: Promise<unknown>[]): Promise<void> {
  let timer: number | undefined;
  let over = false;
  // A timer that is set from a message does not count as chained.
  const timeout = tick().then(
    () =>
      new Promise((resolve) => {
        if (!over) timer = later(resolve, ms);
      }),
  );
  try {
    await Promise.race([timeout, ...events]);
  } finally {
    over = true;
    cancel(timer);
  }
}

/** Resolves once frameworks have rendered what they had queued. Work that `isUnseen` does not wait for a paint. */
export async function frame(isUnseen = false): Promise<void> {
  const isPainted = !isUnseen && !document.hidden;
  if (isPainted) await within(100, new Promise((resolve) => nextFrame(resolve)));
  // React renders in one task and runs effects in the next, which may render again.
  for (let turn = isPainted ? 2 : 6; turn > 0; turn--) await tick();
}

export const aborted = (signal: AbortSignal): Promise<unknown> =>
  new Promise((resolve) => (signal.aborted ? resolve(0) : signal.addEventListener("abort", resolve)));

/** How long a loop may hold the page. */
const SLICE_MS = 12;
let sliceEnd = 0;

/** Like `map`, but lets the page run now and then. */
export async function inSlices<T, R>(
  items: readonly T[],
  convert: (item: T, index: number) => R,
): Promise<R[]> {
  const results: R[] = [];
  for (let index = 0; index < items.length; index++) {
    results.push(convert(items[index] as T, index));
    if (index % 512 < 511 || performance.now() < sliceEnd) continue;
    await tick();
    sliceEnd = performance.now() + SLICE_MS;
  }
  return results;
}
