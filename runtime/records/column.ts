import { inSlices } from "../dom/time.ts";
import { BadRequest } from "../failure.ts";
import { isStandIn } from "../registry/sensitive.ts";
import { DATE, type Quantity, quantityOf, sureValue } from "./quantity.ts";

/** Rows, and their values as an agent may see them. Nothing else is ever compared, so no secret can be guessed at. */
export interface Table<Item> {
  items: readonly Item[];
  cell(item: Item, field: string): unknown;
}

export const refusal = (field: string, cause: string): BadRequest =>
  new BadRequest("INVALID_CONDITION", `The field "${field}" ${cause}.`);

export const HIDDEN = "is hidden, so it cannot be compared, sorted or added up";

export const fold = (cell: unknown): string =>
  String(cell ?? "")
    .trim()
    .toLowerCase();

export const cellsOf = <Item>(
  table: Table<Item>,
  items: readonly Item[],
  field: string,
): Promise<unknown[]> =>
  inSlices(items, (item) => {
    const cell = table.cell(item, field);
    if (isStandIn(cell)) throw refusal(field, HIDDEN);
    return cell;
  });

export interface Column {
  /** NaN where a cell is not of the column's kind. */
  numbers: number[];
  units: string[];
  readable: number;
  /** How many cells hold something else. */
  unreadable: number;
}

/** Which way all of a field's values are written, if some can be read only one way and none only the other. */
function wayOf(quantities: (Quantity | undefined)[]): number | undefined {
  const ways = [0, 1].filter((way) => !quantities.some((one) => one && Number.isNaN(one.ways[way])));
  return ways.length === 1 ? ways[0] : undefined;
}

/** Reads cells as dates or as amounts. With no `isDate`, the first that is either decides. */
export async function columnOf<Item>(
  table: Table<Item>,
  cells: unknown[],
  field: string,
  isDate?: boolean,
): Promise<Column> {
  let wantsDate = isDate;
  const read = (cell: unknown) => {
    const quantity = quantityOf(cell);
    if (quantity) wantsDate ??= quantity.unit === DATE;
    return (quantity?.unit === DATE) === wantsDate ? quantity : undefined;
  };
  const quantities = await inSlices(cells, read);
  let way: number | undefined;
  if (quantities.some((one) => one && Number.isNaN(sureValue(one)))) {
    way = wayOf(await inSlices(table.items, (item) => read(table.cell(item, field))));
    if (way === undefined)
      throw refusal(
        field,
        `holds values that could be read two ways, as ${wantsDate ? "03/04/2026" : "1,234"} can`,
      );
  }
  const units = new Set<string>();
  let [readable, unreadable] = [0, 0];
  const numbers = quantities.map((one, index) => {
    if (!one) {
      if (fold(cells[index])) unreadable++;
      return Number.NaN;
    }
    readable++;
    if (one.unit) units.add(one.unit);
    return one.ways[way ?? -1] ?? sureValue(one);
  });
  return { numbers, units: [...units], readable, unreadable };
}

/** Refuses a column whose values cannot be put in order or added up. */
export function checkOrdered({ units, readable, unreadable }: Column, field: string): void {
  if (units.length > 1) throw refusal(field, `mixes ${units[0]} and ${units[1]}`);
  if (readable === 0 && unreadable > 0) throw refusal(field, "holds no number or date of that kind");
}
