import { isObject } from "../../protocol/index.ts";
import { changesSilently, markupValue, shownValue } from "../adapters/markup.ts";
import * as LIMIT from "../limits.ts";
import type { RecordOptions, RecordSource } from "../types.ts";
import type { RecordContent, Row } from "./model.ts";
import type { Reader } from "./reader.ts";

const OPTION_KEYS = ["data", "id", "label", "fields"];
const LABEL_KEYS = ["label", "title", "name", "text"];

/** Tells `{data, id, label, fields}` from a row object. */
function optionsOf(source: RecordSource): RecordOptions {
  const value = typeof source === "function" ? source() : source;
  if (!isObject(value)) return {};
  const wraps = typeof value.data === "object" || typeof value.fields === "object";
  return wraps && Object.keys(value).every((key) => OPTION_KEYS.includes(key)) ? value : { data: value };
}

export function recordId(source: RecordSource): string {
  const { id, data } = optionsOf(source);
  const value = id ?? (data as RecordOptions | undefined)?.id;
  return ["string", "number", "bigint"].includes(typeof value) ? String(value) : "";
}

function declaredContent(row: Row): { label: unknown; fields: object; keys?: readonly string[] } {
  if (!row.slot) {
    const fields: Record<string, unknown> = Object.create(null);
    for (const element of row.fieldElements) {
      fields[element.getAttribute("data-pling-field") ?? ""] = markupValue(element);
    }
    return { label: row.element.getAttribute("data-pling-label"), fields };
  }
  const { data = {}, label, fields } = optionsOf(row.slot.value);
  if (fields && !Array.isArray(fields)) return { label, fields };
  return { label, fields: data, keys: fields ?? Object.keys(data).filter((name) => name !== "id") };
}

/** A row's label and fields as an agent may see them: bounded, with sensitive values concealed. */
export function readRecord(row: Row, reader: Reader): RecordContent {
  const declared = reader.attempt(row.id, () => declaredContent(row));
  const copied = declared && reader.copy(declared.fields, LIMIT.FIELDS, row.id, declared.keys);
  const fields = isObject(copied) ? copied : {};
  const label =
    declared?.label ?? LABEL_KEYS.map((key) => fields[key]).find((text) => typeof text === "string");
  return { label: reader.attempt(row.id, () => reader.optional(label)), fields };
}

/** Like readRecord, but a row in markup that has not changed gives the same object as the last time. */
export function recallRecord(row: Row, reader: Reader): RecordContent {
  if (row.slot) return readRecord(row, reader);
  const last = row.reading;
  if (last?.watched.every((field, at) => shownValue(field) === last.had[at])) return last.content;
  const content = readRecord(row, reader);
  const watched = row.fieldElements.filter(changesSilently);
  row.reading = { content, watched, had: watched.map(shownValue) };
  return content;
}

/** The texts by which a description may name its row, the likeliest first. */
export function rowTexts(row: Row): string[] {
  try {
    const { label, fields } = declaredContent(row);
    const named = LABEL_KEYS.map((key) => Reflect.get(fields, key));
    return [label, ...named, row.id].filter((text) => typeof text === "string");
  } catch {
    // Reading the record reports the cause.
    return [row.id];
  }
}

/** Whether a row's function or object now gives another record, which no observer reports. */
export function isRecycled({ slot, id }: Row): boolean {
  try {
    return slot !== undefined && recordId(slot.value) !== id;
  } catch {
    return true;
  }
}
