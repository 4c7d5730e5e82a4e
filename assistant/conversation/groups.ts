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

/** Parts a task into its request, its finished CSV rows (each after its own steps), and the rest. */
export function partsOf(task: Entry[]): { opening: Entry[]; rows: Entry[][]; rest: Entry[] } {
  const afterRows = Math.max(1, task.findLastIndex(({ row }) => row) + 1);
  return {
    opening: task.slice(0, 1),
    rows: grouped(task.slice(1, afterRows), (_, before) => !!before.row),
    rest: task.slice(afterRows),
  };
}
