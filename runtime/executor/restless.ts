import { within } from "../dom/time.ts";
import * as LIMIT from "../limits.ts";
import type { Work } from "./work.ts";

/** Declared values by name, as text: the state's keys, and the records' fields. */
export type Values = Map<string, string | undefined>;

const changedNames = (a: Values, b: Values) => [...b.keys()].filter((name) => a.get(name) !== b.get(name));

/** Tells the values that an action changed from clocks and counters, which change by themselves. */
export class Restlessness {
  private read: () => Values;
  /** Whether each value was seen to be restless, for as long as the page lives. */
  private known: Map<string, boolean>;
  private before: Values;
  /** What the action's own code left in the values that it changed. */
  private own: Values = new Map();
  private doubted: string[] = [];

  constructor(read: () => Values, known: Map<string, boolean>, work: Work) {
    this.read = read;
    this.known = known;
    this.before = read();
    let atStart = this.before;
    work.tracer.onTurn = (isStart) => {
      // The server's word needs no help from these.
      if (work.witness?.hasWritten || work.tracer.signal.aborted) return;
      const now = read();
      if (!isStart) for (const name of changedNames(atStart, now)) this.own.set(name, now.get(name));
      atStart = now;
    };
  }

  isRestless(name: string): boolean {
    return this.doubted.includes(name) || (this.known.get(name) === true && !this.own.has(name));
  }

  /** The changed values that may not be the action's doing, if none surely is. */
  suspects(): string[] {
    const now = this.read();
    const changed = changedNames(this.before, now).filter((name) => !this.isRestless(name));
    const isSure = (name: string) =>
      this.known.get(name) === false || (this.own.has(name) && this.own.get(name) === now.get(name));
    return changed.some(isSure) ? [] : changed;
  }

  /** Watches whether they change again, with nothing touched. A late change that does not stays in doubt, and gives true. */
  async test(suspects: string[], areLate: boolean, stops: Promise<unknown>[]): Promise<boolean> {
    const from = this.read();
    await within(LIMIT.RESTLESS_MS, ...stops);
    const again = changedNames(from, this.read());
    for (const name of suspects) {
      this.own.delete(name);
      if (areLate && !again.includes(name)) this.doubted.push(name);
      else this.known.set(name, again.includes(name));
    }
    return this.doubted.length > 0;
  }
}
