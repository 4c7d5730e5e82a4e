import type { DescribeInput, PageContext, PageRecord, RecordWindow } from "../../protocol/index.ts";
import { BadRequest } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import type { RecordContent, Row } from "../registry/model.ts";
import { Reader } from "../registry/reader.ts";
import { readRecord, recallRecord } from "../registry/records.ts";
import type { Scene } from "./scene.ts";

const DEFAULT_LIMIT = 8;
export const LAST_ROWS = 15;

export function describeRecord(row: Row, scene: Scene): PageRecord {
  return {
    id: row.id,
    ...readRecord(row, scene.reader),
    scope: row.region?.id,
    inViewport: scene.rowsInView().has(row),
    position: scene.rows.indexOf(row) + 1,
  };
}

/** Reads every record, which also teaches the vault every sensitive value. What it gives must stay in the page. */
export function readAll({ registry, catalog }: Scene): Map<string, RecordContent> {
  const reader = new Reader(registry.vault, true);
  return new Map(catalog.rows.map((row) => [row.id, recallRecord(row, reader)]));
}

export function named(id: string, scene: Scene): Row {
  const row = scene.catalog.rowById.get(id);
  if (row && scene.isActive(row.region)) return row;
  const cause = row ? `The record "${id}" is hidden or behind a dialog.` : `There is no record "${id}".`;
  throw new BadRequest("INVALID_REQUEST", cause);
}

export const overviewOf = (rows: Row[], inView: Row[]): Row[] => [
  ...new Set([...rows.slice(0, LIMIT.RECORDS), ...inView.slice(0, LIMIT.RECORDS), ...rows.slice(-LAST_ROWS)]),
];

export function rangeOf(input: DescribeInput): { offset: number; limit: number } {
  const isPaging = !input.window && (input.offset !== undefined || input.query !== undefined);
  const { offset = 0, limit = isPaging ? DEFAULT_LIMIT : LIMIT.RECORDS } = input;
  return { offset, limit };
}

export function windowOf(input: DescribeInput, returned: number, total: number): RecordWindow {
  const { offset, limit } = rangeOf(input);
  return {
    offset,
    limit,
    returned,
    total,
    next: returned > 0 && offset + limit < total ? offset + limit : undefined,
  };
}

/** The records of a describe that asks only for rows of the DOM, by their ids or their places. */
export function chooseRecords(
  input: DescribeInput,
  scene: Scene,
): Pick<PageContext, "records" | "recordWindow"> {
  const describe = (row: Row) => describeRecord(row, scene);
  if (input.record)
    return { records: [...new Set([input.record].flat())].map((id) => describe(named(id, scene))) };
  const rows = input.window ? [...scene.rowsInView()] : scene.rows;
  if (input.window === "overview") return { records: overviewOf(scene.rows, rows).map(describe) };
  const { offset, limit } = rangeOf(input);
  const records = rows.slice(offset, offset + limit).map(describe);
  return { records, recordWindow: windowOf(input, records.length, rows.length) };
}
