import { execute } from "../executor/execute.ts";
import { Reader } from "../registry/reader.ts";
import type { Registry } from "../registry/registry.ts";
import { describe, type Memory } from "./describe.ts";
import { readAll } from "./records.ts";
import { Scene } from "./scene.ts";
import type { Backend } from "./surface.ts";

/** Our own runtime, as a surface's backend. */
export function backendOf(registry: Registry): Backend {
  const memory: Memory = {};
  return {
    vault: registry.vault,
    describe(input) {
      const look = (thorough: boolean) => describe(input, new Scene(registry, thorough), memory);
      return registry.hoverTrials.run(registry.catalog(true))?.then(() => look(true)) ?? look(false);
    },
    invoke: (call) =>
      execute({ ...call, registry }).catch((thrown) => {
        // The page's words may quote a sensitive value that no request has read yet.
        readAll(new Scene(registry));
        throw thrown;
      }),
    // The result has just taken a thorough look. If another one fails, the client must still get the result.
    overview: () =>
      new Reader(registry.vault).attempt("overview", () =>
        describe({ window: "overview" }, new Scene(registry), memory),
      ),
  };
}
