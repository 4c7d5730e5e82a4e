// What differs between two moments of a page.
import type { Moment } from "./state/page";

export interface Difference {
  /** Such as "record t1", or "record t1 · done". */
  subject: string;
  from?: unknown;
  to?: unknown;
}

type Facts = Map<string, Record<string, unknown>>;

function factsOf({ look: { snapshot }, records }: Moment): Facts {
  const { page, regions, state, feedback, unavailable } = snapshot.context;
  const list = <Item extends { id: string }>(kind: string, items: Item[] | null) =>
    (items ?? []).map(({ id, ...rest }) => [`${kind} ${id}`, rest] as const);
  return new Map<string, Record<string, unknown>>([
    ["page", { ...page }],
    ...list("region", regions),
    ...list("capability", snapshot.capabilities),
    ...records.map(({ id, fields }) => [`record ${id}`, fields ?? {}] as const),
    ["state", state ?? {}],
    ...list("feedback", feedback),
    ...list("unavailable", unavailable),
  ]);
}

export function differences(pinned: Moment, now: Moment): Difference[] {
  const [before, after] = [factsOf(pinned), factsOf(now)];
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((subject): Difference[] => {
    const [from, to] = [before.get(subject), after.get(subject)];
    if (!from || !to) return [{ subject, from, to }];
    return Object.keys({ ...from, ...to })
      .filter((key) => JSON.stringify(from[key]) !== JSON.stringify(to[key]))
      .map((key) => ({ subject: `${subject} · ${key}`, from: from[key], to: to[key] }));
  });
}
