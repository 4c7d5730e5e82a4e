// Filters, sorts and adds up rows, in slices that leave the page responsive.
import type { Condition, Group, RecordWindow, Sort, Summarize } from "../../protocol/index.ts";
import { inSlices } from "../dom/time.ts";
import * as LIMIT from "../limits.ts";
import { cellsOf, checkOrdered, columnOf, fold, refusal, type Table } from "./column.ts";
import { DATE, DAY_MS, type Quantity, quantityOf, sureValue } from "./quantity.ts";

export type Tally = Omit<RecordWindow, "offset" | "limit" | "returned" | "total" | "next">;

const ORDERS: Record<string, (difference: number) => boolean> = {
  lt: (difference) => difference < 0,
  lte: (difference) => difference <= 0,
  gt: (difference) => difference > 0,
  gte: (difference) => difference >= 0,
};

const isEqual = (difference: number) => difference === 0;

/** A date with no time stands for its whole day. */
function differenceFrom(wanted: Quantity): (number: number) => number {
  const [value, isDay] = [sureValue(wanted), wanted.unit === DATE && !wanted.hasTime];
  return (number) => (isDay ? Math.floor(number / DAY_MS) * DAY_MS : number) - value;
}

async function meeting<Item>(
  table: Table<Item>,
  items: readonly Item[],
  { field, op, value }: Condition,
  tally: Tally,
): Promise<Item[]> {
  const cells = await cellsOf(table, items, field);
  const [order, texts] = [ORDERS[op], [value].flat().map(fold)];
  const quantities = (op === "contains" ? [] : [value].flat())
    .flatMap((one) => quantityOf(one) ?? [])
    .filter(({ unit }) => order || !unit || unit === DATE);
  const [first] = quantities;
  if ((order && !first) || quantities.some((one) => Number.isNaN(sureValue(one))))
    throw refusal(field, "must be compared with a plain number, or a date as 2026-03-04");
  const column = first && (await columnOf(table, cells, field, first.unit === DATE));
  if (column && order) {
    checkOrdered(column, field);
    tally.uncompared = (tally.uncompared ?? 0) + column.unreadable || undefined;
  }
  const differences = quantities.map(differenceFrom);
  const holds = await inSlices(cells, (cell, index) => {
    if (op === "contains") return fold(cell).includes(texts[0] as string);
    const number = column?.numbers[index] as number;
    const fits = differences.some((difference) => (order ?? isEqual)(difference(number)));
    return (fits || (!order && texts.includes(fold(cell)))) !== (op === "ne");
  });
  return items.filter((_, index) => holds[index]);
}

export async function filter<Item>(
  table: Table<Item>,
  where: Condition[],
  tally: Tally,
): Promise<readonly Item[]> {
  let { items } = table;
  for (const condition of where) items = await meeting(table, items, condition, tally);
  return items;
}

const compare = <T>(a: T, b: T): number => (a < b ? -1 : a > b ? 1 : 0);

/** Orders items by their keys. Those with none come last. */
function orderBy<Item>(items: readonly Item[], keys: (number | string)[], isDescending: boolean): Item[] {
  const hasKey = (index: number) => keys[index] === 0 || Boolean(keys[index]);
  const places = [...items.keys()];
  const keyed = places.filter(hasKey).sort((a, b) => compare(keys[a], keys[b]) * (isDescending ? -1 : 1));
  return keyed.concat(places.filter((index) => !hasKey(index))).map((index) => items[index] as Item);
}

export async function sort<Item>(
  table: Table<Item>,
  items: readonly Item[],
  { field, order }: Sort,
): Promise<Item[]> {
  const cells = await cellsOf(table, items, field);
  const column = await columnOf(table, cells, field);
  const isText = column.readable <= column.unreadable;
  if (!isText) checkOrdered(column, field);
  return orderBy(items, isText ? await inSlices(cells, fold) : column.numbers, order === "desc");
}

interface Running extends Group {
  /** The sum so far, or the least or greatest number. */
  figure: number;
  /** What adding has rounded away. */
  lost: number;
}

export async function summarize<Item>(
  table: Table<Item>,
  items: readonly Item[],
  { op, field = "", by }: Summarize,
  tally: Tally,
): Promise<void> {
  const keys = by ? await cellsOf(table, items, by) : [];
  const cells = op === "count" ? [] : await cellsOf(table, items, field);
  const column = await columnOf(table, cells, field, op === "sum" ? false : undefined);
  checkOrdered(column, field);
  const groups = new Map<string, Running>();
  const groupOf = (key: string): Running => {
    if (!groups.has(key)) groups.set(key, { key, count: 0, figure: op === "sum" ? 0 : Number.NaN, lost: 0 });
    return groups.get(key) as Running;
  };
  if (!by) groupOf("");
  await inSlices(items, (_, index) => {
    const group = groupOf(String(keys[index] ?? ""));
    const [number = Number.NaN, { figure }] = [column.numbers[index], group];
    group.count++;
    if (Number.isNaN(number)) return;
    if (op === "sum") {
      group.figure += number;
      group.lost += number - (group.figure - figure);
    } else if (!(op === "min" ? number >= figure : number <= figure)) {
      [group.figure, group.value] = [number, cells[index]];
    }
  });
  const all = [...groups.values()];
  const figures = all.map(({ count, figure }) => (op === "count" ? count : figure));
  tally.groups = orderBy(all, figures, op !== "min")
    .slice(0, LIMIT.GROUPS)
    .map(({ key, count, value, figure, lost }) => ({
      key: key.slice(0, LIMIT.LABEL),
      count,
      value: op === "sum" ? Number(Number((figure + lost).toPrecision(15)).toFixed(10)) : value,
    }));
  tally.groupsTotal = all.length;
  tally.unit = op === "sum" ? column.units[0] : undefined;
  tally.uncompared = (tally.uncompared ?? 0) + column.unreadable || undefined;
}
