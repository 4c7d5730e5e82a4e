import type { DescribeInput, PageContext, PageRecord } from "../../protocol/index.ts";
import { matcherOf } from "../../protocol/search.ts";
import { BadRequest } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import type { RecordContent, Row } from "../registry/model.ts";
import { Reader } from "../registry/reader.ts";
import { readRecord, recallRecord } from "../registry/records.ts";
import type { Scene } from "./scene.ts";

const DEFAULT_LIMIT = 8;
const LAST_ROWS = 15;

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
  return new Map(catalog.rows.map((row) => [row.id, recallRecord(row, reader, catalog)]));
}

const leaves = (value: unknown): unknown[] =>
  typeof value === "object" && value ? Object.values(value).flatMap(leaves) : [value];

/** Searches what an agent may see, so that no guess at a sensitive value can be confirmed. */
function search(rows: Row[], query: string, scene: Scene): Row[] {
  const contents = readAll(scene);
  const matches = matcherOf(query);
  const textOf = ({ id }: Row, content = contents.get(id)) => leaves([id, content]).join("\n");
  const { reader } = scene;
  return rows.filter(
    (row) => matches(textOf(row)) && matches(reader.vault.redact(textOf(row, readRecord(row, reader)))),
  );
}

function named(id: string, scene: Scene): Row {
  const row = scene.catalog.rowById.get(id);
  if (row && scene.isActive(row.region)) return row;
  const cause = row ? `The record "${id}" is hidden or behind a dialog.` : `There is no record "${id}".`;
  throw new BadRequest("INVALID_REQUEST", cause);
}

/** The records that a describe asks for. */
export function chooseRecords(
  input: DescribeInput,
  scene: Scene,
): Pick<PageContext, "records" | "recordWindow"> {
  const describe = (row: Row) => describeRecord(row, scene);
  if (input.record)
    return { records: [...new Set([input.record].flat())].map((id) => describe(named(id, scene))) };
  let rows = input.window ? [...scene.rowsInView()] : scene.rows;
  if (input.window === "overview") {
    const [first, inView] = [scene.rows.slice(0, LIMIT.RECORDS), rows.slice(0, LIMIT.RECORDS)];
    return { records: [...new Set([...first, ...inView, ...scene.rows.slice(-LAST_ROWS)])].map(describe) };
  }
  if (input.query) rows = search(rows, input.query, scene);
  const isPaging = !input.window && (input.offset !== undefined || input.query !== undefined);
  const { offset = 0, limit = isPaging ? DEFAULT_LIMIT : LIMIT.RECORDS } = input;
  const records = rows.slice(offset, offset + limit).map(describe);
  const next = offset + limit < rows.length ? offset + limit : undefined;
  return { records, recordWindow: { offset, limit, returned: records.length, total: rows.length, next } };
}
