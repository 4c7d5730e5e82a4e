export type SensitiveMode = "hidden" | "masked" | "token";

// A shared symbol, so that the mark is understood when a page holds two copies of the runtime.
const MARK = Symbol.for("pling.sensitive");
const HIDDEN = "[hidden]";
const TOKEN = /\{\{p:[a-z0-9]{7}\}\}/g;
const MOST_SECRETS = 300_000;
/** Shorter values would match ordinary text all over a snapshot. */
const SHORTEST_SOUGHT = 4;
const NONE: number[] = [];

/** A value that never leaves the page. It is held in a closure, where serializing cannot reach it. */
export interface Sensitive {
  readonly [MARK]: () => [value: unknown, mode: SensitiveMode];
}

/** Marks a value in a record, state or result: an agent gets nothing, a mask or a token in its place. */
export function sensitive(value: unknown, mode: SensitiveMode = "hidden"): Sensitive {
  return { [MARK]: () => [value, mode], toString: () => HIDDEN, toJSON: () => HIDDEN } as Sensitive;
}

export const isSensitive = (value: unknown): value is Sensitive =>
  typeof value === "object" && value !== null && MARK in value;

/** Whether a value is what an agent sees in place of a secret. */
export const isStandIn = (value: unknown): boolean =>
  typeof value === "string" && /^(\[hidden\]|••••.{0,4}|\{\{p:\w{7}\}\})$/.test(value);

/** Copies a JSON value, with every text in it replaced. */
export const mapTexts = <T>(value: T, replace: (text: string) => unknown): T =>
  JSON.parse(JSON.stringify(value), (_, part: unknown) => (typeof part === "string" ? replace(part) : part));

export const randomId = (length: number): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => (byte % 36).toString(36)).join("");

/** Remembers the sensitive values that were read, to keep them out of every other text too. */
export class Vault {
  #standIns = new Map<string, string>();
  /** The lengths of the secrets that begin in each way, so that a search costs no more with more of them. */
  #lengths = new Map<string, Set<number>>();

  get size(): number {
    return this.#standIns.size;
  }

  get isEmpty(): boolean {
    return this.#lengths.size === 0;
  }

  /** Gives what an agent sees in place of a sensitive value. */
  conceal(marked: Sensitive): string {
    const [value, mode] = marked[MARK]();
    const secret = String(value ?? "");
    if (!secret) return "";
    const had = this.#standIns.get(secret);
    // A token outlives the other stand-ins of its value, as an agent may still send it back.
    const token = had?.startsWith("{") ? had : undefined;
    let standIn = HIDDEN;
    if (mode === "masked") standIn = `••••${secret.length >= 8 ? secret.slice(-4) : ""}`;
    if (mode === "token") standIn = token ?? `{{p:${randomId(7)}}}`;
    this.#standIns.set(secret, token ?? standIn);
    if (!had && secret.length >= SHORTEST_SOUGHT) {
      const start = secret.slice(0, SHORTEST_SOUGHT);
      this.#lengths.set(start, (this.#lengths.get(start) ?? new Set<number>()).add(secret.length));
    }
    if (this.#standIns.size > MOST_SECRETS)
      this.#standIns.delete(this.#standIns.keys().next().value as string);
    return standIn;
  }

  /** Turns tokens back into their values, anywhere in an input. */
  reveal<T>(input: T): T {
    const secretOf = (token: string) =>
      [...this.#standIns].find(([, standIn]) => standIn === token)?.[0] ?? token;
    return mapTexts(input, (text) => text.replace(TOKEN, secretOf));
  }

  /** Replaces the secrets that occur in a text, the longest first. */
  redact(text: string): string {
    const found = new Set<string>();
    for (let at = 0; !this.isEmpty && at + SHORTEST_SOUGHT <= text.length; at++) {
      for (const length of this.#lengths.get(text.slice(at, at + SHORTEST_SOUGHT)) ?? NONE) {
        const part = text.slice(at, at + length);
        if (this.#standIns.has(part)) found.add(part);
      }
    }
    if (found.size === 0) return text;
    return [...found]
      .sort((a, b) => b.length - a.length)
      .reduce((rest, secret) => rest.split(secret).join(this.#standIns.get(secret)), text);
  }

  /** A number can be a secret too. */
  redactValue(value: unknown): unknown {
    if (this.isEmpty || (typeof value !== "string" && typeof value !== "number")) return value;
    const text = String(value);
    const safe = this.redact(text);
    return safe === text ? value : safe;
  }
}
