// The rows of the DOM and those of a collection, as one kind of list that can be searched and selected from.
import type { DescribeInput } from "../../protocol/index.ts";
import { matcherOf } from "../../protocol/search.ts";
import { inSlices } from "../dom/time.ts";
import * as LIMIT from "../limits.ts";
import type { Row } from "../registry/model.ts";
import { Reader } from "../registry/reader.ts";
import { readRecord, recallRecord } from "../registry/records.ts";
import { isSensitive, type Vault } from "../registry/sensitive.ts";
import type { Scene } from "../surface/scene.ts";
import type { Input } from "../types.ts";
import { HIDDEN, refusal, type Table } from "./column.ts";
import { filter, sort, summarize, type Tally } from "./select.ts";
import type { Asked, Source } from "./source.ts";

export interface Matches<Item> {
  /** The first of them, as many as were wanted or more. */
  items: readonly Item[];
  total: number;
  tally: Tally;
}

type Values = [values: Input, names: readonly string[]];

interface Reading<Item> {
  idOf(item: Item): string;
  labelOf(item: Item): unknown;
  fieldsOf(item: Item): Values;
}

const leaves = (value: unknown): unknown[] =>
  typeof value === "object" && value ? Object.values(value).flatMap(leaves) : [value];

export const fieldsNamedIn = ({ where = [], sort, summarize }: DescribeInput): string[] =>
  [
    ...where.map(({ field }) => field),
    sort?.field,
    summarize?.op !== "count" && summarize?.field,
    summarize?.by,
  ].filter((name) => typeof name === "string");

export const lacks = (names: Set<string>, name: string): boolean =>
  !names.has(name) && name !== "id" && name !== "label";

export const unknownField = (name: string, names: Iterable<string>): Error =>
  refusal(name, `does not exist. There are: ${["id", ...names].join(", ")}`);

async function match<Item>(
  all: readonly Item[],
  { idOf, labelOf, fieldsOf }: Reading<Item>,
  input: DescribeInput,
  vault: Vault,
): Promise<Matches<Item>> {
  const reader = new Reader(vault);
  const plain = (value: unknown): unknown => {
    if (isSensitive(value)) return vault.conceal(value);
    return typeof value === "object" && value
      ? leaves(reader.copy(value, LIMIT.FIELDS, "")).join(", ")
      : value;
  };
  const cell = (item: Item, field: string): unknown => {
    const [values, names] = fieldsOf(item);
    let value = names.includes(field) ? values[field] : undefined;
    if (field === "id" || field === "label") value ??= field === "id" ? idOf(item) : labelOf(item);
    return vault.redactValue(plain(value));
  };
  let items = all;
  if (input.query) {
    const matches = matcherOf(input.query);
    const holds = await inSlices(all, (item) => {
      const [values, names] = fieldsOf(item);
      const text = [idOf(item), plain(labelOf(item)), ...names.map((name) => plain(values[name]))].join("\n");
      return matches(text) && matches(vault.redact(text));
    });
    items = all.filter((_, index) => holds[index]);
  }
  const [table, tally]: [Table<Item>, Tally] = [{ items, cell }, {}];
  items = await filter(table, input.where ?? [], tally);
  if (input.sort) items = await sort(table, items, input.sort);
  if (input.summarize) await summarize(table, items, input.summarize, tally);
  return { items, total: items.length, tally };
}

/** Rows that lack a field which is asked about are of another list, and are left out. */
export async function matchRows(
  rows: readonly Row[],
  input: DescribeInput,
  { catalog, registry: { vault, collections } }: Scene,
): Promise<Matches<Row>> {
  const named = fieldsNamedIn(input);
  if (!input.query && !input.summarize && named.length === 0)
    return { items: rows, total: rows.length, tally: {} };
  const reader = new Reader(vault, true);
  // Reading them all first teaches the vault every secret.
  const contents = new Map(await inSlices(catalog.rows, (row) => [row, recallRecord(row, reader)] as const));
  // A text that was cut may end in the first part of a secret, which a second reading hides.
  const isCut = (content: object) => leaves(content).some((text) => String(text).endsWith("…"));
  await inSlices(vault.isEmpty ? [] : rows, (row) => {
    if (isCut(contents.get(row) ?? {})) contents.set(row, readRecord(row, new Reader(vault)));
  });
  const fieldsOf = (row: Row): Values => {
    const { fields = {} } = contents.get(row) ?? {};
    return [fields, Object.keys(fields)];
  };
  const namesIn = new Map<unknown, Set<string>>();
  await inSlices(named.length > 0 ? rows : [], (row) => {
    const names = namesIn.get(row.region) ?? new Set();
    namesIn.set(row.region, names);
    for (const name of fieldsOf(row)[1]) names.add(name);
  });
  const all = new Set([...namesIn.values()].flatMap((names) => [...names]));
  const unknown = rows.length > 0 && named.find((name) => lacks(all, name));
  if (unknown)
    throw unknownField(unknown, new Set([...all, ...collections.all.flatMap(({ names }) => [...names])]));
  const listed = rows.filter(({ region }) => !named.some((name) => lacks(namesIn.get(region) ?? all, name)));
  return match(
    listed,
    { idOf: ({ id }) => id, labelOf: (row) => contents.get(row)?.label, fieldsOf },
    input,
    vault,
  );
}

/** A server is not taken at its word: what it gives is checked against the request again. */
export function matchSource(
  source: Source,
  input: DescribeInput,
  wanted: number,
  deadline: number,
  vault: Vault,
): Promise<Matches<Input>> {
  const { rows, applies = [], rowLabel } = source.value;
  const reading = {
    idOf: source.idOf,
    labelOf: (row: Input) => rowLabel?.(row),
    fieldsOf: (row: Input) => source.fieldsOf(row),
  };
  const hidden = fieldsNamedIn(input).find((name) => source.hidden.has(name));
  if (hidden) throw refusal(hidden, HIDDEN);
  if (rows) return source.attempt(async () => match(await source.all(), reading, input, vault));

  const parts = (["query", "where", "sort"] as const).filter(
    (part) => Object.keys(input[part] ?? {}).length > 0,
  );
  const passed = parts.filter((part) => applies.includes(part));
  const asked: Asked = Object.fromEntries(passed.map((part) => [part, input[part]]));
  const { op = "count", by } = input.summarize ?? {};
  // A server's search may look into a hidden field, which its count would then give away.
  const mayStop =
    passed.length === parts.length && op === "count" && !by && !(input.query && source.hidden.size > 0);
  const checked = asked.sort ? { ...input, sort: undefined } : input;
  return source.attempt(() =>
    source.withPages(asked, Boolean(input.offset), async (pager) => {
      await pager.gather(mayStop ? Math.max(wanted, 1) : Number.POSITIVE_INFINITY, deadline);
      let found = await match(pager.rows, reading, checked, vault);
      const needsCount = pager.total === undefined && (input.where ?? input.summarize);
      if (!pager.hasEnded && (needsCount || found.total < pager.rows.length)) {
        await pager.gather(Number.POSITIVE_INFINITY, deadline);
        found = await match(pager.rows, reading, checked, vault);
      }
      found.tally.partial = pager.partial;
      if (pager.hasEnded) return found;
      if (pager.total === undefined) found.tally.partial ??= "uncounted";
      found.total = Math.max(pager.total ?? found.total + 1, found.total);
      for (const group of found.tally.groups ?? []) group.count = found.total;
      return found;
    }),
  );
}
