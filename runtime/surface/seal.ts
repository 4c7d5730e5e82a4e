// The last things done to a response: no secret in it, and no more than the binding carries.
import type { Snapshot, SurfaceResponse } from "../../protocol/index.ts";
import { LIMITS } from "../limits.ts";
import type { Vault } from "../registry/sensitive.ts";

/** The keys under which a response holds a page's own words. Ids and codes must stay as they are. */
const PAGE_TEXT =
  /^(fields|state|data|page|label|description|message|reason|warning|examples|expect|enum|field)$/;

function redact(value: unknown, replace: (text: string) => string, isText: boolean): unknown {
  if (typeof value === "string") return isText ? replace(value) : value;
  if (typeof value === "number")
    return isText && replace(`${value}`) !== `${value}` ? replace(`${value}`) : value;
  if (Array.isArray(value)) return value.map((item) => redact(item, replace, isText));
  if (typeof value !== "object" || !value) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      isText ? replace(key) : key,
      redact(item, replace, isText || PAGE_TEXT.test(key)),
    ]),
  );
}

const bytes = (value: unknown): number => new TextEncoder().encode(JSON.stringify(value)).length;

/** Halves the largest list, the only way in which bounded parts can still add up to too much. */
function shrink({ result, after }: SurfaceResponse): void {
  const { context } = result as Partial<Snapshot>;
  if (!context) {
    const { result: outcome } = result as { result: { data?: unknown } };
    for (const part of [outcome, after ?? {}] as Record<string, unknown>[]) {
      for (const key of ["data", "capabilities", "records", "state"]) delete part[key];
    }
    return;
  }
  const lists = { ...context, capabilities: (result as Snapshot).capabilities };
  const names = ["capabilities", "records", "state", "regions", "recordIds", "unavailable"] as const;
  const name = names.reduce((a, b) => (bytes(lists[a]) >= bytes(lists[b]) ? a : b));
  const list = lists[name];
  if (Array.isArray(list)) list.length >>= 1;
  else for (const key of Object.keys(list).slice(Object.keys(list).length >> 1)) delete list[key];
  const window = context.recordWindow;
  if (window && name === "records") {
    window.returned = context.records.length;
    window.next = window.offset + window.returned;
  }
  const message = `The snapshot was over 1 MiB, so some of its ${name} were left out.`;
  const others = (context.faults ?? []).filter((fault) => fault.message !== message);
  context.faults = [{ code: "VALUE_TOO_LARGE", message }, ...others].slice(0, LIMITS.faults);
}

export function seal(response: SurfaceResponse, vault: Vault): SurfaceResponse {
  let text = JSON.stringify(response);
  const secrets = vault.foundIn(text, (secret) => JSON.stringify(secret).slice(1, -1));
  if (secrets.length > 0)
    text = JSON.stringify(redact(response, (part) => vault.redact(part, secrets), false));
  const sealed: SurfaceResponse = JSON.parse(text);
  // No character takes more than three bytes.
  if (text.length * 3 <= LIMITS.responseBytes) return sealed;
  for (let turn = 0; turn < 60 && bytes(sealed) > LIMITS.responseBytes; turn++) shrink(sealed);
  return sealed;
}
