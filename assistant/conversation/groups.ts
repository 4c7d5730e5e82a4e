import type { Entry } from "../../protocol";

/** Cuts a list before each entry that `starts` a group. */
function grouped(list: Entry[], starts: (entry: Entry, before: Entry) => boolean): Entry[][] {
  const groups: Entry[][] = [];
  list.forEach((entry, index) => {
    const before = list[index - 1];
    if (!before || starts(entry, before)) groups.push([]);
    groups.at(-1)?.push(entry);
  });
  return groups;
}

export const tasksOf = (list: Entry[]): Entry[][] => grouped(list, ({ kind }) => kind === "request");

/** A run over many rows. One that an earlier release stored has no entry of its own. */
export interface Run {
  opening?: Entry;
  /** Its finished rows, each after its own steps. */
  rows: Entry[][];
}

/** Parts a task into its single entries and its runs. */
export function partsOf(task: Entry[]): (Entry | Run)[] {
  return grouped(task, ({ job }) => !!job).flatMap((part): (Entry | Run)[] => {
    const [first, afterRows] = [part[0] as Entry, Math.max(1, part.findLastIndex(({ row }) => row) + 1)];
    const rows = grouped(part.slice(1, afterRows), (_, before) => !!before.row);
    if (first.job) return [{ opening: first, rows }, ...part.slice(afterRows)];
    return [first, ...(rows.length > 0 ? [{ rows }] : []), ...part.slice(afterRows)];
  });
}
