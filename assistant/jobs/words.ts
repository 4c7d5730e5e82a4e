import type { Condition, Gap, Job, PageRecord, RecordQuery, RowStatus } from "../../protocol";
import { formatNumber } from "../format";
import { valueText, visible } from "../ui/values";
import { t } from "../words";

const figure = (value: unknown): string =>
  typeof value === "string" && value ? `“${visible(value)}”` : valueText(value);

export function conditionWords(where: Condition[]): string {
  const clause = ({ field, op, value }: Condition): string => {
    const isDate = /^\d{4}-\d\d-\d\d/.test(String(value));
    const values = [value].flat().map((one) => (isDate ? valueText(one) : figure(one)));
    return t.records.clause(visible(field), (isDate && t.records.dateOps[op]) || t.records.ops[op], values);
  };
  return where.map(clause).join(t.records.and);
}

export const queryWords = ({ query, ids, where = [], sort }: RecordQuery): string =>
  [
    query && figure(query),
    ids?.map(visible).join(", "),
    conditionWords(where),
    sort && t.records.sorted(visible(sort.field), sort.order === "desc"),
  ]
    .filter(Boolean)
    .join(" · ");

/** What an answer does not cover. */
export const caveatWords = ({ partial, uncompared }: { partial?: Gap; uncompared?: number }): string =>
  [partial && t.records.partial(t.records.gaps[partial]), uncompared && t.records.uncompared(uncompared)]
    .filter(Boolean)
    .join(" ");

/** A record's fields on one line, with those named in `first` in front. */
export function fieldsLine({ label, fields }: PageRecord, first: string[] = []): string {
  return Object.entries(fields ?? {})
    .filter(([, value]) => value !== label && value !== "")
    .sort(([a], [b]) => Number(first.includes(b)) - Number(first.includes(a)))
    .map(([name, value]) => `${visible(name)}: ${valueText(value)}`)
    .join(" · ");
}

export const countWords = (counts: NonNullable<Job["counts"]>): string[] =>
  Object.entries(t.rows.statuses).flatMap(([status, word]) =>
    counts[status as RowStatus] ? t.rows.count(formatNumber(counts[status] ?? 0), word) : [],
  );
