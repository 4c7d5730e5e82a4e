import type { Fault } from "../../protocol/index.ts";
import { causeOf } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import { isSensitive, type Vault } from "./sensitive.ts";

/** Longer texts are cut before they are searched for secrets; no bound comes near this. */
const LONGEST_SEARCHED = 20_000;
const MOST_ALIKE = 5;

/** Copies a page's values into bounded JSON, and keeps the cause of whatever could not be read. */
export class Reader {
  faults: Fault[] = [];
  vault: Vault;
  /** What it reads never leaves the page, so a long text is cut without a search for secrets. */
  #isInward: boolean;

  constructor(vault: Vault, isInward = false) {
    this.vault = vault;
    this.#isInward = isInward;
  }

  fault(code: string, id: string | undefined, cause: string): void {
    // A mistake in a row template is made in every row, and must not crowd out the others.
    const alike = this.faults.filter((had) => had.code === code);
    if (this.faults.length >= LIMIT.FAULTS || alike.length >= MOST_ALIKE) return;
    const fault = { code, id: this.optional(id, LIMIT.ID), message: this.text(cause, LIMIT.DESCRIPTION) };
    if (!alike.some((had) => had.id === fault.id && had.message === fault.message)) this.faults.push(fault);
  }

  /** Runs the page's code, which may throw. */
  attempt<T>(id: string | undefined, read: () => T): T | undefined {
    try {
      return read();
    } catch (thrown) {
      this.fault("GETTER_THREW", id, `Reading it threw: ${causeOf(thrown)}`);
      return undefined;
    }
  }

  text(value: unknown, most: number): string {
    const whole = isSensitive(value) ? this.vault.conceal(value) : String(value);
    if (whole.length <= most) return whole;
    // A secret that straddles the cut would no longer be recognised afterwards.
    const safe = this.#isInward ? whole : this.vault.redact(whole.slice(0, LONGEST_SEARCHED));
    return safe.length <= most ? safe : `${safe.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
  }

  optional(value: unknown, most: number = LIMIT.LABEL): string | undefined {
    return value === undefined || value === null || value === "" ? undefined : this.text(value, most);
  }

  /** `id` names the declaration in faults. `only` picks among the root's keys. */
  copy(root: unknown, bounds: LIMIT.Bounds, id: string, only?: readonly string[]): unknown {
    let room = bounds.values;
    const cut = (code: string, cause: string) => {
      this.fault(code, id, `"${id}" was cut short: it ${cause}.`);
      return "…";
    };
    const copy = (value: unknown, path: unknown[], keys?: readonly string[]): unknown => {
      room--;
      if (value === null || typeof value === "boolean" || typeof value === "number") return value;
      if (typeof value === "string" || typeof value === "bigint" || isSensitive(value)) {
        return this.text(value, bounds.text);
      }
      if (typeof value !== "object" || value instanceof EventTarget) return undefined;
      if (value instanceof Date) return value.toJSON();
      if (path.includes(value)) return cut("CYCLIC_VALUE", "contains itself");
      if (path.length >= bounds.depth) return cut("VALUE_TOO_LARGE", `is over ${bounds.depth} levels deep`);
      const isMap = value instanceof Map;
      const isList = !isMap && Symbol.iterator in value;
      const entries: [string, unknown][] = [];
      // One entry at a time, so that a huge list costs only what is taken, and each getter can fail alone.
      for (const key of isList ? (value as unknown[]) : isMap ? value.keys() : (keys ?? Object.keys(value))) {
        if (entries.length >= bounds.keys || room <= 0) {
          cut("VALUE_TOO_LARGE", `has over ${bounds.keys} entries a level, or ${bounds.values} in all`);
          if (isList) entries.push(["", "…"]);
          break;
        }
        const read = () =>
          copy(isList ? key : isMap ? value.get(key) : Reflect.get(value, key), [...path, value]);
        const name = isList ? "" : this.text(key, LIMIT.LABEL);
        const item = this.attempt(id, read);
        if (item !== undefined || isList) entries.push([name, item]);
      }
      return isList ? entries.map(([, item]) => item) : Object.fromEntries(entries);
    };
    return this.attempt(id, () => copy(root, [], only));
  }
}
