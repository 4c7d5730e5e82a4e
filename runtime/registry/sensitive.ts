export type SensitiveMode = "hidden" | "masked" | "token";

// A shared symbol, so that the mark is understood when a page holds two copies of the runtime.
const MARK = Symbol.for("pling.sensitive");
const HIDDEN = "[hidden]";
const TOKEN = /\{\{p:[a-z0-9]{7}\}\}/g;
const MOST_SECRETS = 50_000;
/** Shorter values would match ordinary text all over a snapshot. */
const SHORTEST_SOUGHT = 4;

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

export const randomId = (length: number): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => (byte % 36).toString(36)).join("");

/** Remembers the sensitive values that were read, to keep them out of every other text too. */
export class Vault {
  private standIns = new Map<string, string>();
  private tokens = new Map<string, unknown>();
  private tokenOf = new Map<string, string>();
  /** The values of the page's password fields, for the requests under way. */
  passwords = new Set<string>();

  /** Gives what an agent sees in place of a sensitive value. */
  conceal(marked: Sensitive): string {
    const [value, mode] = marked[MARK]();
    if (value === undefined || value === null || value === "") return "";
    const secret = String(value);
    let standIn = HIDDEN;
    if (mode === "masked") standIn = `••••${secret.length >= 8 ? secret.slice(-4) : ""}`;
    if (mode === "token") standIn = this.tokenOf.get(secret) ?? this.mint(secret, value);
    if (this.standIns.size >= MOST_SECRETS && !this.standIns.has(secret)) this.forgetOldest();
    this.standIns.set(secret, standIn);
    return standIn;
  }

  /** Turns tokens back into their values, anywhere in an input. */
  reveal<T>(input: T): T {
    return JSON.parse(JSON.stringify(input), (_, value: unknown) => {
      if (typeof value !== "string") return value;
      return (
        this.tokens.get(value) ?? value.replace(TOKEN, (token) => String(this.tokens.get(token) ?? token))
      );
    });
  }

  /** The secrets that occur in a text, longest first. `spell` gives a secret as that text would hold it. */
  foundIn(text: string, spell = (secret: string) => secret): string[] {
    return [...this.standIns.keys(), ...this.passwords]
      .filter((secret) => secret.length >= SHORTEST_SOUGHT && text.includes(spell(secret)))
      .sort((a, b) => b.length - a.length);
  }

  redact(text: string, secrets = this.foundIn(text)): string {
    const standIn = (secret: string) => (this.passwords.has(secret) ? HIDDEN : this.standIns.get(secret));
    return secrets.reduce((rest, secret) => rest.split(secret).join(standIn(secret) ?? HIDDEN), text);
  }

  private mint(secret: string, value: unknown): string {
    const token = `{{p:${randomId(7)}}}`;
    this.tokens.set(token, value);
    this.tokenOf.set(secret, token);
    return token;
  }

  private forgetOldest(): void {
    const [oldest = ""] = this.standIns.keys();
    this.standIns.delete(oldest);
    this.tokens.delete(this.tokenOf.get(oldest) ?? "");
    this.tokenOf.delete(oldest);
  }
}
