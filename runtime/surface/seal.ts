// The last things done to a response: no secret in it, and no more than the binding carries.
import { DATA_KEYS, PROSE_KEYS } from "../../protocol/constants.gen.ts";
import { isObject, type Snapshot, type SurfaceResponse } from "../../protocol/index.ts";
import * as LIMIT from "../limits.ts";
import type { Vault } from "../registry/sensitive.ts";

/** The keys under which a response holds a page's own words. Our `error` is an object, whose code must stay as it is. */
const PAGE_TEXT = [...DATA_KEYS, ...PROSE_KEYS.filter((key) => key !== "error"), "page", "field", "value"];

function redact(value: unknown, vault: Vault, isText: boolean): unknown {
  if (Array.isArray(value)) return value.map((item) => redact(item, vault, isText));
  if (!isObject(value)) return isText ? vault.redactValue(value) : value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      isText ? vault.redact(key) : key,
      redact(item, vault, isText || PAGE_TEXT.includes(key)),
    ]),
  );
}

/** The bytes of each list and plain value, so that a huge response is not written out anew for each cut. */
type Sizes = Map<unknown, number>;

function bytes(part: unknown, sizes: Sizes): number {
  if (isObject(part)) {
    return Object.keys(part).reduce((sum, key) => sum + bytes(key, sizes) + bytes(part[key], sizes) + 2, 2);
  }
  const size = sizes.get(part) ?? new TextEncoder().encode(JSON.stringify(part)).length;
  sizes.set(part, size);
  return size;
}

/** Halves the largest list, as parts that are each within their bounds can still add up to too much. */
function shrink(part: Record<string, unknown>, sizes: Sizes, name = ""): string {
  const keys = Object.keys(part);
  sizes.delete(part);
  if (Array.isArray(part)) part.length = Math.floor(part.length / 2);
  else if (name === "state" || name === "data")
    for (const key of keys.slice(Math.floor(keys.length / 2))) delete part[key];
  else {
    const largest = keys.reduce((a, b) => (bytes(part[a], sizes) >= bytes(part[b], sizes) ? a : b));
    return shrink(part[largest] as Record<string, unknown>, sizes, largest);
  }
  return name;
}

export function seal(response: SurfaceResponse, vault: Vault): SurfaceResponse {
  let sealed: SurfaceResponse = JSON.parse(JSON.stringify(response));
  if (!vault.isEmpty) sealed = redact(sealed, vault, false) as SurfaceResponse;
  const sizes: Sizes = new Map();
  while (bytes(sealed, sizes) > LIMIT.RESPONSE_BYTES) {
    // The client can ask for that again, and never for the result.
    if (sealed.overview) {
      delete sealed.overview;
      continue;
    }
    const message = `The response was over 1 MiB, so "${shrink(sealed as never, sizes)}" was cut short.`;
    const { context } = sealed.result as Partial<Snapshot>;
    if (!context) continue;
    const { faults = [], records, recordWindow: window } = context;
    if (faults[0]?.message !== message) faults.unshift({ code: "VALUE_TOO_LARGE", message });
    context.faults = faults.slice(0, LIMIT.FAULTS);
    if (window && window.returned > records.length) {
      Object.assign(window, { returned: records.length, next: window.offset + records.length });
    }
  }
  return sealed;
}
