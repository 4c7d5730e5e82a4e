// Recognises the writes that a page makes unasked, such as heartbeats and polls.
import type { Outgoing } from "./taps";

const MOST_HABITS = 100;
/** How far a timer's beats may be from even, as a share of their interval. */
const JITTER = 0.25;

const habits = new Set<string>();

export const placeOf = (url: URL): string => url.origin + url.pathname;

/** Notes a write that left between actions. */
export function noteUnasked({ url }: Outgoing): void {
  if (!navigator.userActivation?.isActive && habits.size < MOST_HABITS) habits.add(placeOf(url));
}

export const isHabit = ({ url }: Outgoing): boolean => habits.has(placeOf(url));

/**
 * Whether any of the requests that left for a place at some times keeps a beat that began before the action.
 * That tells a habit which the witness came too late to see.
 */
export function keepsBeat(place: string, times: number[], actionStart: number): boolean {
  const earlier = performance
    .getEntriesByType("resource")
    .filter(({ name, startTime }) => startTime < actionStart && name.split("?")[0] === place)
    .map(({ startTime }) => startTime);
  const starts = [...earlier, ...times];
  const gapBefore = (at: number) => (starts[at] ?? Number.NaN) - (starts[at - 1] ?? Number.NaN);
  const isEven = (at: number) => Math.abs(gapBefore(at) - gapBefore(at - 1)) < JITTER * gapBefore(at);
  return earlier.length > 0 && times.some((_, at) => isEven(earlier.length + at));
}
