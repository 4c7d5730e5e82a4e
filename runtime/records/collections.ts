import * as LIMIT from "../limits.ts";
import type { Catalog, Row } from "../registry/model.ts";
import { Reader } from "../registry/reader.ts";
import { readRecord } from "../registry/records.ts";
import type { Vault } from "../registry/sensitive.ts";
import type { Input, RowTool } from "../types.ts";
import type { Source } from "./source.ts";

const MOST_KINDS = 20;

/** Rows are taken to be of one list if they have the same region, tag and first action, and their parents look alike. */
const kindOf = ({ region, actions, element }: Row): string =>
  [region?.id, element.localName, actions[0]?.capability, element.parentElement?.className].join("\n");

export function whyUnusable({ value }: Source): string | undefined {
  if (typeof value?.id !== "string" || !value.id) return "A collection needs an id.";
  const isFunction = (part: unknown) => typeof part === "function";
  if (value.rows ? !isFunction(value.rows) : !isFunction(value.list) || !isFunction(value.get))
    return "A collection needs the function rows, or the functions list and get.";
  const isAction = (action: RowTool<Input>) => action?.id && action.desc && (action.run ?? action.steps);
  return Array.isArray(value.actions ?? []) && (value.actions ?? []).every(isAction)
    ? undefined
    : "Each action of a collection needs an id, a desc, and run or steps.";
}

/** A page's collections, and which of the rows in its DOM are theirs. */
export class Collections {
  declared = new Set<Source>();
  #owners = new Map<string, Source>();
  /** For each kind of row, the last one that no server knew. */
  #strangers = new Map<string, string>();

  get all(): Source[] {
    return [...this.declared].filter((source) => !whyUnusable(source)).slice(0, LIMIT.COLLECTIONS);
  }

  ownerOf(row: Row | undefined): Source | undefined {
    const source = row && this.declared.size > 0 ? this.#owners.get(kindOf(row)) : undefined;
    return source && this.declared.has(source) ? source : undefined;
  }

  /** The collection whose rows a capability acts on, and the action if that is the collection's own. */
  behind(capability: string | undefined, catalog: Catalog): [Source?, RowTool<Input>?] {
    for (const source of this.all) {
      const tool = source.value.actions?.find(({ id }) => id === capability);
      if (tool) return [source, tool];
    }
    const family = catalog.families.get(capability ?? "");
    if (family) return [this.ownerOf(family.actions[0]?.row)];
    return [this.all.find(({ onElements }) => onElements.has(capability ?? ""))];
  }

  /** Looks for one row of each kind in the collections. An equal id may be chance, so a field must be shared too. */
  async link({ rows }: Catalog, vault: Vault): Promise<void> {
    const samples = new Map(rows.map((row) => [kindOf(row), row]));
    for (const [kind, row] of [...samples].slice(0, MOST_KINDS)) {
      if (this.ownerOf(row)) continue;
      const names = Object.keys(readRecord(row, new Reader(vault, true)).fields);
      const isStranger = this.#strangers.get(kind) === row.id;
      this.#strangers.set(kind, row.id);
      for (const source of this.all) {
        const isNamesake = source.value.id === row.region?.id;
        const isThere =
          !isNamesake &&
          (source.value.rows || !isStranger) &&
          (await source.find(row.id).catch(() => undefined));
        if (isNamesake || (isThere && (names.length === 0 || names.some((name) => source.names.has(name))))) {
          this.#owners.set(kind, source);
          break;
        }
      }
    }
  }
}
