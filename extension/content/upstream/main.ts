// Loaded into a page's own world, once the host has decided to attach to it.
import { within } from "../../../runtime/dom/time";
import { BadRequest } from "../../../runtime/failure";
import { ATTACHED_INSTANCE } from "../../common/ports";
import { Adapter } from "../adapter";
import { hasOptedOut } from "../signs";
import { describe } from "./describe";
import { execute } from "./execute";
import { findRegistry } from "./find";
import type { PageRegistry } from "./interface";
import { Listing } from "./listing";
import { PageVault } from "./secrets";

// A server-rendered page shows its signs before its app has started.
const ATTEMPTS = 5;
const ATTEMPT_MS = 400;

function attach(first: PageRegistry): void {
  let registry = first;
  let isChangeDue = false;
  const vault = new PageVault(() => registry);
  const adapter = new Adapter(ATTACHED_INSTANCE, {
    describe: (input) => describe(input, new Listing(current())),
    invoke: (call) => execute(call, current(), vault),
    vault,
  });
  let unsubscribe = registry.onChange(hearChange);
  adapter.signal.addEventListener("abort", () => unsubscribe?.());
  adapter.announce();

  /** The registry reports each row of a render on its own. */
  function hearChange(): void {
    if (isChangeDue) return;
    isChangeDue = true;
    queueMicrotask(() => {
      isChangeDue = false;
      adapter.changed();
    });
  }

  /** An app can be mounted anew with another instance, and can opt out at any time. */
  function current(): PageRegistry {
    const found = hasOptedOut() ? "optedOut" : findRegistry(registry);
    if (typeof found === "string") {
      adapter.stop();
      throw new BadRequest("CAPABILITY_NOT_EXPOSED", "The page can no longer be connected to.");
    }
    if (found !== registry) {
      unsubscribe?.();
      registry = found;
      unsubscribe = registry.onChange(hearChange);
    }
    return registry;
  }
}

async function start(): Promise<string> {
  for (let attempt = 1; ; attempt++) {
    const found = findRegistry();
    if (typeof found !== "string") {
      attach(found);
      return "attached";
    }
    if (attempt === ATTEMPTS) return found;
    await within(ATTEMPT_MS);
  }
}

/** The build makes this the script's value, which the worker reads. */
export const outcome = start();
