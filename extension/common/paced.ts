const PERIOD_MS = 250;
const BURST = 8;

/** Runs `tell` at once, a few times in a period. All further calls of that period become one, at its end. */
export function paced(tell: () => void): () => void {
  let periodEnd = 0;
  let calls = 0;
  let isDue = false;
  return () => {
    if (isDue) return;
    const now = performance.now();
    if (now >= periodEnd) [periodEnd, calls] = [now + PERIOD_MS, 0];
    if (++calls <= BURST) return tell();
    isDue = true;
    setTimeout(() => {
      isDue = false;
      tell();
    }, periodEnd - now);
  };
}
