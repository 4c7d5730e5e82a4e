import { Registry } from "./registry/registry.ts";
import { bind } from "./surface/binding.ts";
import { Surface } from "./surface/surface.ts";
import type { Pling, PlingOptions } from "./types.ts";

/** A runtime that touches nothing until `connect`, which a framework may call, undo and call again. */
export function preparePling(options: PlingOptions): { pling: Pling; connect(): () => void } {
  const registry = new Registry(options);
  const surface = new Surface(registry);
  let connection: AbortController | undefined;
  let binding: ReturnType<typeof bind> | undefined;

  function disconnect(): void {
    connection?.abort();
    surface.cancel();
    registry.invalidate();
  }

  function connect(): () => void {
    connection?.abort();
    connection = new AbortController();
    binding = bind(surface, registry, connection.signal);
    return disconnect;
  }

  const pling: Pling = {
    tool: (element, tool) => registry.tool(element, tool),
    action: (tool) => registry.action(tool),
    record: (element, record) => registry.record(element, record),
    scope: (element, scope) => registry.scope(element, scope),
    state: (key, value) => registry.keep(registry.states, { key, value }),
    feedback: (value) => registry.keep(registry.feedback, { value }),
    configure(changes) {
      const announced = () =>
        [registry.options.app, !registry.options.confirm, registry.options.surface].join();
      const [before, { markup }] = [announced(), registry.options];
      Object.assign(registry.options, changes);
      if (markup !== registry.options.markup) registry.invalidate();
      if (announced() !== before) binding?.announce();
    },
    handle: (request, terms) => surface.handle(request, terms),
    destroy: disconnect,
  };
  return { pling, connect };
}

/** Starts a runtime, which announces itself once the page is parsed. On a server it does nothing. */
export function createPling(options: PlingOptions = {}): Pling {
  const { pling, connect } = preparePling(options);
  if (typeof document !== "undefined") connect();
  return pling;
}
