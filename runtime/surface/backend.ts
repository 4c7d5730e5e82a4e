import type { DescribeInput, Snapshot } from "../../protocol/index.ts";
import { execute } from "../executor/execute.ts";
import type { Registry } from "../registry/registry.ts";
import { describe, type Memory } from "./describe.ts";
import { Finding } from "./find.ts";
import { readAll } from "./records.ts";
import { Scene } from "./scene.ts";
import type { Backend } from "./surface.ts";

/** Our own runtime, as a surface's backend. */
export function backendOf(registry: Registry): Backend {
  const memory: Memory = {};
  const { collections, vault } = registry;

  /** `hasLooked` means that the catalog is known to be whole. */
  async function look(input: DescribeInput, hasLooked: boolean): Promise<Snapshot> {
    const { query, where, sort, summarize, collection, focus, record, window } = input;
    const hasCollections = collections.declared.size > 0;
    const trials = hasLooked ? undefined : registry.hoverTrials.run(registry.catalog(true));
    if (trials) await trials;
    if (hasCollections) await collections.link(registry.catalog(), vault);
    // The check before a call needs no other row of a collection than its own.
    const listsThem = hasCollections && window !== "viewport" && (!focus || record);
    const isSought = listsThem || (query ?? where ?? sort ?? summarize ?? collection);
    const finding = isSought ? await new Finding(registry).find(input) : undefined;
    return describe(input, new Scene(registry, Boolean(trials)), memory, finding);
  }

  return {
    vault,
    describe: (input) => look(input, false),
    invoke: (call) =>
      execute({ ...call, registry }).catch((thrown) => {
        // The page's words may quote a sensitive value that no request has read yet.
        readAll(new Scene(registry));
        throw thrown;
      }),
    // If this fails, the client must still get the result.
    overview: () => look({ window: "overview" }, true).catch(() => undefined),
  };
}
