// An action on a row that a collection holds, and which need not be in the DOM.
import { frame, within } from "../dom/time.ts";
import { BadRequest, causeOf, Refusal } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import { actionOn } from "../records/actions.ts";
import { differing, type Source } from "../records/source.ts";
import type { Action, RecordContent, Row } from "../registry/model.ts";
import { Reader } from "../registry/reader.ts";
import { readRecord } from "../registry/records.ts";
import type { Registry } from "../registry/registry.ts";
import { isExposed, riskOf } from "../registry/risk.ts";
import { describeRow } from "../surface/find.ts";
import type { Scene } from "../surface/scene.ts";
import type { Input } from "../types.ts";
import { type Call, refuseIfWithdrawn } from "./call.ts";
import type { Observation } from "./changes.ts";

export interface Held {
  source: Source;
  id: string;
  row?: Input;
  /** Set if the action is the collection's own. */
  action?: Action;
}

/** Has the app render a row, and waits until it has. */
export async function render(source: Source, row: Input, registry: Registry): Promise<boolean> {
  const isThere = () => registry.catalog().rowById.has(source.idOf(row));
  const { reveal } = source.value;
  const deadline = performance.now() + LIMIT.ROW_MS;
  if (isThere() || !reveal) return isThere();
  await within(LIMIT.ROW_MS, (async () => reveal(row))().catch(reportError));
  do await frame();
  while (!isThere() && performance.now() < deadline);
  return isThere();
}

/** Fetches the row of a call, if a collection holds it. An action that needs the row's elements has them rendered. */
export async function hold(call: Call): Promise<Held | undefined> {
  const { registry, capability, input } = call;
  const { collections } = registry;
  if (collections.declared.size === 0) return undefined;
  for (const source of collections.declared) source.forgetPages();
  await collections.link(registry.catalog(), registry.vault);
  const catalog = registry.catalog();
  const [source, tool] = collections.behind(capability, catalog);
  const actions = source && tool ? [actionOn(source, tool)] : catalog.families.get(capability)?.actions;
  if (!source || (actions && !isExposed(registry.options, capability, riskOf(actions, catalog))))
    return undefined;
  const id = recordOf(call);
  const row = await source.find(id).catch((thrown) => {
    throw new Refusal("ACTION_UNAVAILABLE", causeOf(thrown));
  });
  if (!row) throw new BadRequest("INVALID_REQUEST", `There is no record "${input.record}".`);
  refuseIfWithdrawn(call);
  if (!tool?.run && !(await render(source, row, registry)) && !tool)
    throw new Refusal("ACTION_UNAVAILABLE", "The page did not bring this row into view.");
  return { source, id, row, action: tool && actionOn(source, tool, row) };
}

export function recordOf({ capability, input: { record } }: Call): string {
  if (typeof record === "string" || typeof record === "number") return String(record);
  throw new BadRequest("INVALID_REQUEST", `"${capability}" needs "record", the id of a row.`);
}

/** More rows than this have changed only where a list was loaded or sorted anew. */
const MOST_DIFFERING = 200;

/** Puts what collections hold into the observations of an action, in place of what happens to be rendered. */
export class CollectionWatch {
  #held?: Held;
  #reader: Reader;
  #arrays: [Source, readonly Input[]][];
  #before?: RecordContent;
  /** The rendered rows of the action's own collection. */
  #rendered: string[];

  constructor(scene: Scene, held?: Held) {
    this.#held = held;
    this.#reader = new Reader(scene.registry.vault, true);
    this.#arrays = scene.registry.collections.all.map((source) => [source, this.#rowsOf(source)]);
    this.#before = held?.row && this.#read(held.source, held.row);
    this.#rendered = this.#renderedIn(scene);
  }

  /** The action's row as its array has it now. */
  latest(): Row | undefined {
    const row = this.#held?.source.peek(this.#held.id);
    return row && this.#held?.source.recordOf(row);
  }

  /** Asks a server for the row again. It is called once the action's requests are counted, so this is none of them. */
  async refresh(): Promise<boolean> {
    const held = this.#held;
    if (!held || held.source.value.rows) return false;
    held.row = await held.source.find(held.id).catch(() => held.row);
    return true;
  }

  mend(old: Observation, now: Observation, scene: Scene): [Observation, Observation] {
    if (this.#arrays.length === 0) return [old, now];
    const [before, held] = [{ ...old, records: new Map(old.records) }, this.#held];
    const rows = new Map<string, [Source, Input]>();
    const set = (source: Source, id: string, was?: RecordContent, row?: Input) => {
      const [shown, is] = [old.records.get(id), row && this.#read(source, row)];
      const over = (content: RecordContent, under = shown) => ({
        label: content.label,
        fields: { ...(shown && under?.fields), ...content.fields },
      });
      if (was) before.records.set(id, over(was));
      else before.records.delete(id);
      if (is && row) {
        now.records.set(id, over(is, now.records.get(id) ?? shown));
        now.active.add(id);
        rows.set(id, [source, row]);
      } else now.records.delete(id);
    };
    const passing = [...this.#rendered, ...this.#renderedIn(scene)].filter(
      (id) => id !== held?.id && !(old.records.has(id) && now.records.has(id)),
    );
    for (const [source, earlier] of this.#arrays) {
      const sides = differing(earlier, this.#rowsOf(source));
      if (sides.some(({ length }) => length > MOST_DIFFERING)) continue;
      const [were, are] = sides.map((side) => new Map(side.map((row) => [source.idOf(row), row])));
      for (const id of new Set([...(were?.keys() ?? []), ...(are?.keys() ?? [])])) {
        const [was, is] = [were?.get(id), are?.get(id)];
        if (was !== is && id !== held?.id) set(source, id, was && this.#read(source, was), is);
      }
    }
    if (held)
      set(held.source, held.id, this.#before, held.source.value.rows ? held.source.peek(held.id) : held.row);
    // A row that was only scrolled in or out is no news.
    for (const id of passing.filter(
      (id) => !rows.has(id) && before.records.get(id) === old.records.get(id),
    )) {
      before.records.delete(id);
      now.records.delete(id);
    }
    for (const id of now.active) if (!now.records.has(id)) now.active.delete(id);
    const recordOf = (id: string) => {
      const found = rows.get(id);
      return found ? describeRow(...found, scene) : now.recordOf(id);
    };
    return [before, { ...now, recordOf }];
  }

  #rowsOf({ value }: Source): readonly Input[] {
    return this.#reader.attempt(value.id, () => value.rows?.().slice()) ?? [];
  }

  #read(source: Source, row: Input): RecordContent {
    return readRecord(source.recordOf(row), this.#reader);
  }

  #renderedIn({ catalog, registry }: Scene): string[] {
    const source = this.#held?.source;
    return source
      ? catalog.rows.filter((row) => registry.collections.ownerOf(row) === source).map(({ id }) => id)
      : [];
  }
}
