// Record ids that will mean another row tomorrow, or after the next render.
import { phrase } from "../../../../protocol/phrase";
import { type Facts, type Found, listName, some } from "./rule";

const GENERATED = /^(0\.[\da-z]{8,}|[:«_]r_?\w+[:»_]|undefined|null|NaN|\[object Object\])$/;
const POSITION_WORD = /^(row|index|idx|i|pos|position|line)[-_:]?$/i;

/** Databases count from 1 too, so that alone proves nothing. */
function countsPositions(ids: string[]): boolean {
  const [, prefix = "", first] = /^(.*?)(\d+)$/.exec(ids[0] ?? "") ?? [];
  const start = Number(first);
  const isSuspect = start === 0 || (start === 1 && POSITION_WORD.test(prefix));
  return isSuspect && ids.length > 1 && ids.every((id, index) => id === `${prefix}${start + index}`);
}

export function* unstableIds({ snapshot, declared, history }: Facts): Iterable<Found> {
  const found = (record: string | undefined, message: Found["message"]): Found => ({
    rule: "unstable-id",
    severity: "warning",
    element: declared.elementsOf({ record })[0],
    message,
    fix: "Use the id that your data has for the row, so that an agent cannot act on the wrong one.",
  });
  if (history.renamed) {
    const { from, to } = history.renamed;
    yield found(to, phrase('Records changed their ids and nothing else: "{0}" became "{1}".', from, to));
    return;
  }
  for (const [region, records] of Map.groupBy(snapshot.context.records, ({ scope }) => scope)) {
    const ids = records.map(({ id }) => id);
    const generated = ids.filter((id) => GENERATED.test(id));
    if (countsPositions(ids))
      yield found(ids[0], phrase("{0} has ids that are positions: {1}.", listName(region), some(ids)));
    else if (generated.length > 0) {
      yield found(
        generated[0],
        phrase("{0} has ids that were made up while rendering: {1}.", listName(region), some(generated)),
      );
    }
  }
}
