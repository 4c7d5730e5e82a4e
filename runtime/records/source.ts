import type { Capability, DescribeInput } from "../../protocol/index.ts";
import { inSlices } from "../dom/time.ts";
import { BadRequest, causeOf } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import type { Row, Slot } from "../registry/model.ts";
import { Reader } from "../registry/reader.ts";
import { isSensitive, type Vault } from "../registry/sensitive.ts";
import type { CollectionOptions, Input } from "../types.ts";
import { Pager, until } from "./pager.ts";

export type Asked = Pick<DescribeInput, "query" | "where" | "sort">;

/** How long a server's pages are kept for a client that is reading on through them. */
const KEPT_MS = 10_000;

/** The parts of two lists that lie between the rows which both begin and end with. */
export function differing<T>(old: readonly T[], now: readonly T[]): [T[], T[]] {
  const shortest = Math.min(old.length, now.length);
  let [start, end] = [0, 0];
  while (start < shortest && old[start] === now[start]) start++;
  while (start + end < shortest && old[old.length - 1 - end] === now[now.length - 1 - end]) end++;
  return [old.slice(start, old.length - end), now.slice(start, now.length - end)];
}

/** A collection: its declaration, and what has been learnt of its rows. */
export class Source implements Slot<CollectionOptions> {
  value: CollectionOptions;
  /** The fields that its rows have, and those among them that hold a secret in some row. */
  names = new Set<string>();
  hidden = new Set<string>();
  /** The capabilities that are declared on the elements of its rows, as they were last seen. */
  onElements = new Map<string, Capability>();
  /** How many rows it had when they were last counted. */
  total?: number;
  /** Where in its array the last row was found. */
  lastAt = 0;
  #vault: Vault;
  #learnt?: readonly Input[];
  #kept?: { key: string; pager: Pager; at: number };

  constructor(value: CollectionOptions, vault: Vault) {
    this.value = value;
    this.#vault = vault;
  }

  idOf = (row: Input): string => String(row[this.value.key ?? "id"] ?? "");

  /** An object that holds a row's fields, and their names. */
  fieldsOf(row: Input): [values: Input, names: readonly string[]] {
    const { fields } = this.value;
    if (fields && typeof fields !== "function") return [row, fields];
    const values = fields?.(row) ?? row;
    return [values, Object.keys(values).filter((name) => name !== "id")];
  }

  /** A row as the rest of the runtime knows one. It has no element of its own. */
  recordOf(row: Input): Row {
    const value = () => {
      const [data, fields] = this.fieldsOf(row);
      return { data, fields, label: this.value.rowLabel?.(row) };
    };
    return {
      id: this.idOf(row),
      slot: { value },
      element: document.documentElement,
      fieldElements: [],
      actions: [],
    };
  }

  /** Runs the site's code, and names the collection if that fails. */
  async attempt<T>(read: () => T | Promise<T>): Promise<T> {
    try {
      return await read();
    } catch (thrown) {
      if (thrown instanceof BadRequest) throw thrown;
      throw new BadRequest(
        "SOURCE_FAILED",
        `The collection "${this.value.id}" cannot be read: ${causeOf(thrown)}`,
      );
    }
  }

  /** The rows of an array. Any text may quote the secret of any of them, so the vault is told of each. */
  async all(): Promise<readonly Input[]> {
    const rows = [...(this.value.rows?.() ?? [])];
    await this.#learn(differing(this.#learnt ?? [], rows)[1]);
    [this.#learnt, this.total] = [rows, rows.length];
    return rows;
  }

  /** Finds a row of an array, from where the last was: the next one is mostly near. */
  peek(id: string): Input | undefined {
    const rows = this.value.rows?.() ?? [];
    const from = Math.min(this.lastAt, rows.length);
    for (let step = 0; step <= 2 * rows.length; step++) {
      const at = from + (step % 2 ? (step + 1) / 2 : -step / 2);
      const row = at >= 0 ? rows[at] : undefined;
      if (!row || this.idOf(row) !== id) continue;
      this.lastAt = at;
      return row;
    }
    return undefined;
  }

  find(id: string): Promise<Input | undefined> {
    return this.attempt(async () => {
      const { rows, get } = this.value;
      if (rows && (!this.#learnt || this.hidden.size > 0)) await this.all();
      const row = rows ? this.peek(id) : await until(performance.now() + LIMIT.ROW_MS, () => get?.(id));
      // A server may answer an unknown id with an error's body.
      if (!row || this.idOf(row) !== id) return undefined;
      await this.#learn([row]);
      return row;
    });
  }

  /** Lends the pages of a server's answer. `readsOn` may take up those of the request before. */
  async withPages<T>(asked: Asked, readsOn: boolean, use: (pager: Pager) => Promise<T>): Promise<T> {
    const [key, kept] = [JSON.stringify(asked), this.#kept];
    const fetch: ConstructorParameters<typeof Pager>[0] = async (request) => {
      const page = await this.value.list?.({ ...asked, ...request });
      if (!Array.isArray(page?.rows)) throw new Error("its list gave no rows");
      await this.#learn(page.rows);
      return page;
    };
    const isKept = readsOn && kept?.key === key && performance.now() < kept.at + KEPT_MS;
    const pager = isKept ? kept.pager : new Pager(fetch, this.idOf);
    if (isKept) this.forgetPages();
    const result = await use(pager);
    this.#kept = { key, pager, at: performance.now() };
    return result;
  }

  forgetPages(): void {
    this.#kept = undefined;
  }

  async #learn(rows: readonly Input[]): Promise<void> {
    const reader = new Reader(this.#vault, true);
    await inSlices(rows, (row) => {
      if (!this.idOf(row)) throw new Error(`a row has no "${this.value.key ?? "id"}"`);
      const [values, names] = this.fieldsOf(row);
      for (const name of names) {
        const value = values[name];
        this.names.add(name);
        if (isSensitive(value)) {
          this.hidden.add(name);
          this.#vault.conceal(value);
        } else if (typeof value === "object") reader.copy(value, LIMIT.FIELDS, name);
      }
    });
  }
}
