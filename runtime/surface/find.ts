// Finds the records of a describe that takes time: a search, a selection, or any on a page with collections.
import type { DescribeInput, Gap, PageContext, PageRecord } from "../../protocol/index.ts";
import { BadRequest, causeOf } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import {
  fieldsNamedIn,
  lacks,
  type Matches,
  matchRows,
  matchSource,
  unknownField,
} from "../records/lists.ts";
import type { Tally } from "../records/select.ts";
import type { Source } from "../records/source.ts";
import type { Row } from "../registry/model.ts";
import { readRecord } from "../registry/records.ts";
import type { Registry } from "../registry/registry.ts";
import type { Input } from "../types.ts";
import { describeRecord, LAST_ROWS, named, overviewOf, rangeOf, windowOf } from "./records.ts";
import { Scene } from "./scene.ts";

/** A collection's row as an agent sees it. If it is rendered too, the collection's values count. */
export function describeRow(source: Source, row: Input, scene: Scene, position?: number): PageRecord {
  const record = source.recordOf(row);
  const { label, fields } = readRecord(record, scene.reader);
  const rendered = scene.catalog.rowById.get(record.id);
  const isOwn = scene.registry.collections.ownerOf(rendered) === source;
  const shown = rendered && isOwn ? describeRecord(rendered, scene) : undefined;
  return {
    id: record.id,
    label: label ?? shown?.label,
    fields: { ...fields, ...shown?.fields, ...fields },
    scope: source.value.id,
    inViewport: shown?.inViewport ?? false,
    position,
  };
}

/** The rows of the DOM that are in no collection come first, and then each collection's. */
export class Finding {
  /** The collections' rows that were asked for. */
  rows: [Source, Input][] = [];
  ids: string[] = [];
  gaps = new Map<Source, Gap | undefined>();
  failures = new Map<Source, string>();
  /** Rows are read only as the snapshot is taken, with its reader. */
  #readers: ((scene: Scene) => PageRecord | PageRecord[])[] = [];
  #window?: (returned: number) => PageContext["recordWindow"];
  #registry: Registry;
  #loose: Row[] = [];
  #deadline = 0;

  constructor(registry: Registry) {
    this.#registry = registry;
  }

  get total(): number {
    return this.#registry.collections.all.reduce((sum, { total = 0 }) => sum + total, this.#loose.length);
  }

  read(scene: Scene): Pick<PageContext, "records" | "recordWindow"> {
    const records = [
      ...new Map(this.#readers.flatMap((read) => read(scene)).map((one) => [one.id, one])).values(),
    ];
    return { records, recordWindow: this.#window?.(records.length) };
  }

  async find(input: DescribeInput): Promise<this> {
    const { collections } = this.#registry;
    const scene = new Scene(this.#registry);
    const { query, offset, collection, record, window } = input;
    const isSelection = Boolean(input.where ?? input.sort ?? input.summarize);
    const isGlance = !(isSelection || query || offset || collection);
    this.#loose = scene.rows.filter((row) => !collections.ownerOf(row));
    this.#deadline = performance.now() + (isGlance ? LIMIT.GLANCE_MS : LIMIT.SERVER_MS);
    this.ids = this.#loose.slice(0, LIMIT.RECORD_IDS).map(({ id }) => id);
    if (record) await this.#findByIds([record].flat(), input.focus, scene);
    else if (window === "overview") await this.#findOverview(scene);
    else await this.#findWindow(input, isSelection, isGlance, scene);
    return this;
  }

  #add(source: Source, row: Input, position?: number): void {
    this.#readers.push((scene) => describeRow(source, row, scene, position));
  }

  async #findByIds(ids: string[], focus: string | undefined, { catalog }: Scene): Promise<void> {
    const { collections } = this.#registry;
    const [focused] = collections.behind(focus, catalog);
    const find = async (id: string): Promise<[Source, Input] | undefined> => {
      const rendered = catalog.rowById.get(id);
      const owner = focused ?? collections.ownerOf(rendered);
      for (const source of owner ? [owner] : rendered ? [] : collections.all) {
        const row = await source.find(id);
        if (row) return [source, row];
      }
      if (focused) throw new BadRequest("INVALID_REQUEST", `There is no record "${id}".`);
      return undefined;
    };
    for (const [index, found] of (await Promise.all(ids.map(find))).entries()) {
      if (found) {
        this.rows.push(found);
        this.#add(...found);
      } else this.#readers.push((scene) => describeRecord(named(ids[index] as string, scene), scene));
    }
  }

  /** A look at the page does without a collection that fails. */
  async #glance(source: Source, wanted: number): Promise<Matches<Input>> {
    try {
      return await this.#match(source, {}, wanted);
    } catch (thrown) {
      this.failures.set(source, causeOf(thrown));
      this.gaps.set(source, "failed");
      return { items: [], total: 0, tally: { partial: "failed" } };
    }
  }

  async #match(source: Source, input: DescribeInput, wanted: number): Promise<Matches<Input>> {
    const found = await matchSource(source, input, wanted, this.#deadline, this.#registry.vault);
    if (!input.query && !input.where?.length) {
      source.total = found.total;
      this.gaps.set(source, found.tally.partial);
      this.ids.push(...found.items.slice(0, LIMIT.RECORD_IDS - this.ids.length).map(source.idOf));
    }
    return found;
  }

  async #findOverview(scene: Scene): Promise<void> {
    const { collections } = this.#registry;
    const [loose, inView] = [this.#loose, [...scene.rowsInView()].slice(0, LIMIT.RECORDS)];
    const ownedBy = (source?: Source) => inView.filter((row) => collections.ownerOf(row) === source);
    this.#readers.push((now) =>
      overviewOf(loose, ownedBy()).map((row) => ({
        ...describeRecord(row, now),
        position: loose.indexOf(row) + 1,
      })),
    );
    let before = loose.length;
    for (const source of collections.all) {
      const { items, total } = await this.#glance(source, LIMIT.RECORDS);
      const places = [...items.slice(0, LIMIT.RECORDS).keys()];
      if (items.length === total)
        for (let at = Math.max(total - LAST_ROWS, 0); at < total; at++) places.push(at);
      const given = new Set(places.map((at) => source.idOf(items[at] as Input)));
      for (const row of ownedBy(source).filter(({ id }) => !given.has(id))) {
        // Where a server's row stands is not known, so it follows the first ones.
        const position = before + given.add(row.id).size;
        if (items.length > 0 && source.peek(row.id)) places.push(source.lastAt);
        else this.#readers.push((now) => ({ ...describeRecord(row, now), scope: source.value.id, position }));
      }
      for (const at of places) if (items[at]) this.#add(source, items[at], before + at + 1);
      before += total;
    }
  }

  /** Chooses the one list that a selection is about. No collection means the DOM's rows. */
  async #listOf(input: DescribeInput, { catalog }: Scene): Promise<Source | undefined> {
    const { collections } = this.#registry;
    let sources = collections.all;
    const ids = (list: Source[]) => list.map(({ value }) => value.id).join(", ");
    const refuse = (cause: string) => new BadRequest("INVALID_CONDITION", cause);
    if (input.collection) sources = sources.filter(({ value }) => value.id === input.collection);
    else if (input.focus)
      sources = sources.filter((one) => one === collections.behind(input.focus, catalog)[0]);
    if (input.collection && sources.length === 0)
      throw refuse(`There is no collection "${input.collection}". There are: ${ids(collections.all)}.`);
    const fields = fieldsNamedIn(input);
    // Which fields there are, and which are hidden, must be known before a server is asked about one.
    for (const source of sources)
      if (fields.length > 0 && (source.value.rows || source.names.size === 0))
        await this.#match(source, {}, LIMIT.RECORDS);
    const missingIn = ({ names }: Source) => names.size > 0 && fields.find((name) => lacks(names, name));
    const fitting = sources.filter((source) => !missingIn(source));
    if (fitting.length > 1) throw refuse(`Say which collection is meant: ${ids(fitting)}.`);
    const [first] = sources;
    if (first && fitting.length === 0 && (input.collection || input.focus || this.#loose.length === 0))
      throw unknownField(missingIn(first) as string, first.names);
    return fitting[0];
  }

  async #findWindow(
    input: DescribeInput,
    isSelection: boolean,
    isGlance: boolean,
    scene: Scene,
  ): Promise<void> {
    const { collections } = this.#registry;
    const isOfOne = isSelection || input.collection;
    const only = isOfOne ? await this.#listOf(input, scene) : undefined;
    const { offset, limit } = rangeOf(input);
    const focus = isSelection && input.focus;
    const among = input.window ? [...scene.rowsInView()] : this.#loose;
    const rows = only
      ? []
      : among.filter((row) => !focus || row.actions.some((one) => one.capability === focus));
    let [total, tally]: [number, Tally] = [0, {}];
    const take = <Item>(
      { items, total: count, tally: own }: Matches<Item>,
      add: (item: Item, at: number) => void,
    ) => {
      const [from, to] = [Math.max(offset - total, 0), Math.max(offset + limit - total, 0)];
      for (const [at, item] of items.slice(from, input.summarize ? 0 : to).entries())
        add(item, total + from + at + 1);
      [total, tally] = [total + count, { ...own, partial: own.partial ?? tally.partial }];
    };
    if (!only) {
      take(await matchRows(rows, input, scene), (row) =>
        this.#readers.push((now) => describeRecord(row, now)),
      );
    }
    for (const source of only ? [only] : isOfOne || input.window ? [] : collections.all) {
      const wanted = Math.max(offset + limit - total, 0);
      const found = await (isGlance ? this.#glance(source, wanted) : this.#match(source, input, wanted));
      take(found, (row, position) => {
        this.rows.push([source, row]);
        this.#add(source, row, isSelection || input.query ? undefined : position);
      });
    }
    this.#window = (returned) => ({
      ...windowOf(input, returned, total),
      ...tally,
      collection: only?.value.id,
    });
  }
}
