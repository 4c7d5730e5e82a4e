import { tick, within } from "../dom/time.ts";
import type { Registry } from "../registry/registry.ts";
import { randomId } from "../registry/sensitive.ts";
import { Channel, type ChannelOptions } from "./channel.ts";
import { tellDeclarations } from "./inspect.ts";
import { answerPointing } from "./pointing.ts";
import type { Surface } from "./surface.ts";

const FEATURES = [
  "query",
  "select",
  "viewport",
  "overview",
  "cancel",
  "highlight",
  "point",
  "inspect",
  "witness",
];

/** How long an app that has declared nothing yet is given for its first render. */
const FIRST_RENDER_MS = 1000;

/** For a runtime that is not the page's own. */
export interface Guest extends Pick<ChannelOptions, "instance" | "isDefault" | "signal"> {
  /** What the inspector is told of a declaration, beside its ids. */
  noteOn(detail: object, element?: Element): object;
}

/** Offers our runtime to clients, once the page is ready. Gives the way to announce it again. */
export function bind(surface: Surface, registry: Registry, guest?: Guest): () => void {
  let isReady = false;
  const channel = new Channel(surface, {
    instance: randomId(10),
    isDefault: true,
    ...guest,
    announcement() {
      const { app, confirm, surface: isOffered } = registry.options;
      if (!isReady || isOffered === false) return undefined;
      return { app, confirms: confirm ? "page" : "client", features: FEATURES };
    },
  });

  channel.on("inspect", () =>
    tellDeclarations(registry, (detail, element) =>
      channel.send("declared", { ...detail, ...guest?.noteOn(detail, element) }, element),
    ),
  );
  answerPointing(channel, registry);

  const declared = new Promise<void>((resolve) => {
    // A catalog goes stale once, and is rebuilt only by a request: that is what coalesces these.
    registry.onChange = (stale) => {
      resolve();
      if (stale) queueMicrotask(() => channel.changed());
    };
  });
  parsed()
    .then(() => (registry.options.markup ? undefined : within(FIRST_RENDER_MS, declared)))
    .then(tick)
    .then(() => {
      isReady = true;
      channel.announce();
    });
  return () => channel.announce();
}

/** Deferred scripts and modules, which may declare more, run between "interactive" and DOMContentLoaded. */
function parsed(): Promise<unknown> {
  return new Promise((resolve) => {
    const timing = performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined;
    if (document.readyState === "complete" || timing?.domContentLoadedEventStart) resolve(undefined);
    document.addEventListener("DOMContentLoaded", resolve);
  });
}
