import { Registry } from "./registry/registry.ts";
import { backendOf } from "./surface/backend.ts";
import { bind } from "./surface/binding.ts";
import { Surface } from "./surface/surface.ts";
import type { Pling, PlingOptions } from "./types.ts";
import { fetchHolder } from "./watch/fetch.ts";

// At load, before the libraries that follow can take the bare `fetch`.
if (typeof document !== "undefined") fetchHolder();

/** Starts a runtime, which announces itself once the page is parsed. On a server it does nothing. */
export function createPling(options: PlingOptions = {}): Pling {
  const registry = new Registry(options);
  const surface = new Surface(backendOf(registry));
  const announce = typeof document === "undefined" ? undefined : bind(surface, registry);
  return {
    tool: (element, tool) => registry.tool(element, tool),
    action: (tool) => registry.action(tool),
    record: (element, record) => registry.record(element, record),
    collection: (collection) => registry.collection(collection),
    scope: (element, scope) => registry.scope(element, scope),
    state: (key, value) => registry.keep(registry.states, { key, value }),
    feedback: (value) => registry.keep(registry.feedbackSources, { value }),
    configure(changes) {
      // React calls this on every render, so only what a client or the catalog depends on has an effect.
      const visible = ({ app, confirm, surface, markup } = registry.options) =>
        [app, !confirm, surface, markup].join();
      const before = visible();
      Object.assign(registry.options, changes);
      if (visible() === before) return;
      registry.forget();
      announce?.();
    },
    handle: (request, terms) => surface.handle(request, terms),
  };
}
