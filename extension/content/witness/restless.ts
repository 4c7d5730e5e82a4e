import type { Activity } from "../../../protocol";
import { within } from "../../../runtime/dom/time";
import type { Acting } from "../../../runtime/watch/witness";

/** A value that changes again within this time, with nothing touched, changes by itself. */
const WATCH_MS = 1100;

/** Declared values as text, under names such as "state count" and "field price". */
type Values = Map<string, string | undefined>;

/** Whether each value was seen to change by itself, for as long as the page lives. */
const known = new Map<string, boolean>();

const changedNames = (a: Values, b: Values) => [...b.keys()].filter((name) => a.get(name) !== b.get(name));

/** Tells the values that an action changed from clocks and counters, which change by themselves. */
export class Restlessness {
  private readonly before: Values;
  /** What the action's own code left in the values that it changed. */
  private readonly own: Values = new Map();
  private doubted: string[] = [];

  /** `isNeeded` ends the reading once there is better evidence. */
  constructor(
    private readonly acting: Acting,
    isNeeded: () => boolean,
  ) {
    this.before = this.read();
    let atStart = this.before;
    acting.onTurn = (isStart) => {
      if (!isNeeded() || acting.signal.aborted) return;
      const now = this.read();
      if (!isStart) for (const name of changedNames(atStart, now)) this.own.set(name, now.get(name));
      atStart = now;
    };
  }

  /** The changed values that may not be the action's doing, if none surely is. */
  suspects(): string[] {
    const now = this.read();
    const changed = changedNames(this.before, now).filter((name) => !this.isRestless(name));
    const isSure = (name: string) =>
      known.get(name) === false || (this.own.has(name) && this.own.get(name) === now.get(name));
    return changed.some(isSure) ? [] : changed;
  }

  /** Watches whether they change again. One that does not, and changed only after the work had ended, stays in doubt. */
  async test(suspects: string[], areLate: boolean, stop: Promise<unknown>): Promise<void> {
    const from = this.read();
    await within(WATCH_MS, stop);
    const again = changedNames(from, this.read());
    for (const name of suspects) {
      this.own.delete(name);
      if (areLate && !again.includes(name)) this.doubted.push(name);
      else known.set(name, again.includes(name));
    }
  }

  activity(): Pick<Activity, "restless" | "doubted"> {
    const restless = [...known.keys()].filter((name) => this.isRestless(name));
    return {
      restless: restless.length > 0 ? restless : undefined,
      doubted: this.doubted.length > 0 || undefined,
    };
  }

  private isRestless(name: string): boolean {
    return known.get(name) === true && !this.own.has(name);
  }

  private read(): Values {
    const { state = {}, fields = [] } = this.acting.values?.() ?? {};
    const values: Values = new Map();
    for (const [key, value] of Object.entries(state)) values.set(`state ${key}`, JSON.stringify(value));
    for (const [key, value] of fields.flatMap(Object.entries))
      values.set(`field ${key}`, `${values.get(`field ${key}`)} ${JSON.stringify(value)}`);
    return values;
  }
}
