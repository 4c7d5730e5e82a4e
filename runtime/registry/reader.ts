import type { Fault } from "../../protocol/index.ts";
import { causeOf } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import { isSensitive, type Vault } from "./sensitive.ts";

/** Longer texts are cut before they are searched for secrets; no bound comes near this. */
const LONGEST_SEARCHED = 20_000;

/** Copies a page's values into bounded JSON, and keeps the cause of whatever could not be read. */
export class Reader {
  faults: Fault[] = [];
  vault: Vault;

  constructor(vault: Vault) {
    this.vault = vault;
  }

  fault(code: string, id: string | undefined, cause: string): void {
    if (this.faults.length >= LIMIT.FAULTS) return;
    const fault = { code, id: id?.slice(0, LIMIT.ID), message: this.text(cause, LIMIT.DESCRIPTION) };
    if (!this.faults.some((had) => had.id === fault.id && had.message === fault.message))
      this.faults.push(fault);
  }

  /** Runs the page's code, which may throw. */
  attempt<T>(id: string | undefined, what: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (thrown) {
      this.fault("GETTER_THREW", id, `${what} threw: ${causeOf(thrown)}`);
      return undefined;
    }
  }

  text(value: unknown, most: number): string {
    const whole = isSensitive(value) ? this.vault.conceal(value) : String(value);
    if (whole.length <= most) return whole;
    // A secret that straddles the cut would no longer be recognised afterwards.
    const safe = this.vault.redact(whole.slice(0, LONGEST_SEARCHED));
    return safe.length <= most ? safe : `${safe.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
  }

  optional(value: unknown, most: number = LIMIT.LABEL): string | undefined {
    return value === undefined || value === null || value === "" ? undefined : this.text(value, most);
  }

  /** `id` names the declaration in faults. */
  copy(root: unknown, bounds: LIMIT.Bounds, id: string): unknown {
    let room = bounds.values;
    const path: unknown[] = [];
    const tooLarge = (cause: string) => {
      this.fault("VALUE_TOO_LARGE", id, `"${id}" was cut short: it ${cause}.`);
      return "…";
    };
    const copy = (value: unknown): unknown => {
      room--;
      if (value === null || typeof value === "boolean") return value;
      if (typeof value === "number") return Number.isFinite(value) ? value : null;
      if (typeof value === "string" || typeof value === "bigint" || isSensitive(value)) {
        return this.text(value, bounds.text);
      }
      if (typeof value !== "object" || value instanceof EventTarget) return undefined;
      if (value instanceof Date) return value.toJSON();
      if (path.includes(value)) {
        this.fault("CYCLIC_VALUE", id, `"${id}" contains itself.`);
        return "[cyclic]";
      }
      if (path.length >= bounds.depth) return tooLarge(`is more than ${bounds.depth} levels deep`);
      path.push(value);
      const entries: [string, unknown][] = [];
      for (const [key, read] of entriesOf(value)) {
        if (entries.length >= bounds.keys || room <= 0) {
          const cause = room > 0 ? `${bounds.keys} entries at one level` : `${bounds.values} values`;
          entries.push(["…", tooLarge(`has more than ${cause}`)]);
          break;
        }
        const depth = path.length;
        const item = this.attempt(id, `Reading "${key}"`, () => copy(read()));
        path.length = depth;
        if (item !== undefined || isList(value)) entries.push([this.text(key, LIMIT.LABEL), item ?? null]);
      }
      path.pop();
      return isList(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
    };
    return this.attempt(id, `Reading "${id}"`, () => copy(root));
  }
}

const isList = (value: object): value is Iterable<unknown> =>
  Array.isArray(value) || value instanceof Set || ArrayBuffer.isView(value);

/** Lazy, so that a huge list costs only what is taken from it, and each getter can fail alone. */
function* entriesOf(value: object): Generator<[key: string, read: () => unknown]> {
  if (value instanceof Map) for (const [key, item] of value) yield [String(key), () => item];
  else if (isList(value)) for (const item of value) yield ["", () => item];
  else for (const key of Object.keys(value)) yield [key, () => (value as Record<string, unknown>)[key]];
}
