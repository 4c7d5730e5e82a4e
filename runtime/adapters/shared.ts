import { createPling } from "../pling.ts";
import type { Pling, PlingOptions } from "../types.ts";

const runtimes = new Map<string | undefined, Pling>();

/**
 * The runtime of an app, by its name. An announcement cannot be taken back, so an app that is mounted
 * again, by StrictMode or a hot reload, must come back as the same instance.
 */
export function runtimeFor(options: PlingOptions): Pling {
  const pling = runtimes.get(options.app) ?? createPling(options);
  // A server renders for many people, and must keep nothing of one for the next.
  if (typeof document !== "undefined") runtimes.set(options.app, pling);
  return pling;
}

let unheard: Pling | undefined;

/** Takes the declarations of an app that has no runtime. No snapshot can hold that fault, so the console does. */
export function unheardRuntime(cause: string): Pling {
  if (!unheard) console.error(cause);
  unheard ??= createPling({ surface: false });
  return unheard;
}

/** A declaration, or a falsy value for none. */
export type Maybe<T> = T | false | null | undefined;
