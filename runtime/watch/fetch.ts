import { wrap } from "./wrap.ts";

// A shared symbol, so that every runtime and witness in a page finds the same holder.
const HOLDER = Symbol.for("pling.fetch");

/**
 * Libraries keep the `fetch` that they find when they load, out of reach of any later wrapper. So the page is
 * given one that calls whatever this object holds, which can be wrapped at any time.
 */
export function fetchHolder(): { fetch: typeof fetch } {
  if (!(HOLDER in window)) {
    const holder = { fetch };
    Object.defineProperty(window, HOLDER, { value: holder });
    wrap(window, "fetch", (_, args, self) => Reflect.apply(holder.fetch, self, args));
  }
  return Reflect.get(window, HOLDER);
}
