import type { Gap } from "../../protocol/index.ts";
import { within } from "../dom/time.ts";
import * as LIMIT from "../limits.ts";
import type { Input, ListPage, ListRequest } from "../types.ts";

export class TooSlow extends Error {}

/** Waits for the site's own function until a moment of `performance.now()`, and then tells it to stop. */
export async function until<T>(deadline: number, ask: (signal: AbortSignal) => T | Promise<T>): Promise<T> {
  const controller = new AbortController();
  let answer: [T] | undefined;
  const asking = (async () => {
    answer = [await ask(controller.signal)];
  })();
  await within(deadline - performance.now(), asking);
  if (answer) return answer[0];
  controller.abort();
  throw new TooSlow("it did not answer in time");
}

type Fetch = (request: Pick<ListRequest, "cursor" | "limit" | "signal">) => Promise<ListPage<Input>>;

/** Gathers the pages of one request to a server, and notices when they do not add up to its list. */
export class Pager {
  rows: Input[] = [];
  /** The server's own count. */
  total?: number;
  hasEnded = false;
  partial?: Gap;
  #fetch: Fetch;
  #idOf: (row: Input) => string;
  #ids = new Set<string>();
  #cursors = new Set<string>();
  #cursor: unknown;

  constructor(fetch: Fetch, idOf: (row: Input) => string) {
    this.#fetch = fetch;
    this.#idOf = idOf;
  }

  /** Reads on until it has this many rows. It throws only if it has none to give. */
  async gather(wanted: number, deadline: number): Promise<void> {
    try {
      while (!this.hasEnded && this.rows.length < wanted) {
        const limit = Math.min(wanted - this.rows.length, LIMIT.SERVER_PAGE);
        this.#take(await until(deadline, (signal) => this.#fetch({ cursor: this.#cursor, limit, signal })));
        if (this.rows.length >= LIMIT.SERVER_ROWS) this.#end("limit");
        if (performance.now() > deadline) this.#end("slow");
      }
    } catch (thrown) {
      if (this.rows.length === 0) throw thrown;
      this.#end(thrown instanceof TooSlow ? "slow" : "failed");
    }
  }

  #take({ rows, next, total }: ListPage<Input>): void {
    let hasChanged = Number.isInteger(total) && total !== (this.total ?? total);
    if (Number.isInteger(total)) this.total = total;
    for (const row of rows) {
      const id = this.#idOf(row);
      if (this.#ids.has(id)) hasChanged = true;
      else this.rows.push(row);
      this.#ids.add(id);
    }
    const cursor = JSON.stringify(next);
    if (this.#cursors.has(cursor)) this.#end("loop");
    this.#cursors.add(cursor);
    this.#cursor = next;
    const isLast = !next && next !== 0;
    if (hasChanged || (isLast && this.rows.length !== (this.total ?? this.rows.length)))
      this.partial ??= "changed";
    this.hasEnded ||= isLast;
  }

  #end(gap: Gap): void {
    if (!this.hasEnded) this.partial = gap;
    this.hasEnded = true;
  }
}
