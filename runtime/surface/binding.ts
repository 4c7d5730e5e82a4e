import { pointOut } from "../dom/highlight.ts";
import { scrollTo } from "../dom/scroll.ts";
import { Sight } from "../dom/sight.ts";
import { tick, within } from "../dom/time.ts";
import { render } from "../executor/held.ts";
import type { Registry } from "../registry/registry.ts";
import { randomId } from "../registry/sensitive.ts";
import { Channel } from "./channel.ts";
import { tellDeclarations } from "./inspect.ts";
import type { Surface } from "./surface.ts";

const FEATURES = ["query", "select", "viewport", "overview", "cancel", "highlight", "inspect", "witness"];

/** How long an app that has declared nothing yet is given for its first render. */
const FIRST_RENDER_MS = 1000;

/** Offers our runtime to clients, once the page is ready. Gives the way to announce it again. */
export function bind(surface: Surface, registry: Registry): () => void {
  let isReady = false;
  let highlight: WeakRef<Animation> | undefined;
  const channel = new Channel(surface, {
    instance: randomId(10),
    isDefault: true,
    announcement() {
      const { app, confirm, surface: isOffered } = registry.options;
      if (!isReady || isOffered === false) return undefined;
      return { app, confirms: confirm ? "page" : "client", features: FEATURES };
    },
  });

  channel.on("inspect", () =>
    tellDeclarations(registry, (detail, element) => channel.send("declared", detail, element)),
  );
  let wanted: unknown;
  channel.on("highlight", async ({ record }) => {
    highlight?.deref()?.cancel();
    wanted = record;
    if (typeof record !== "string") return;
    const elementNow = () => registry.catalog().rowById.get(record)?.element;
    for (const source of elementNow() ? [] : registry.collections.all) {
      const row = source.value.reveal && (await source.find(record).catch(() => undefined));
      if (row && wanted === record) await render(source, row, registry);
    }
    const element = wanted === record && elementNow();
    if (!element) return;
    if (!new Sight().inView(element)) scrollTo(element);
    highlight?.deref()?.cancel();
    highlight = new WeakRef(pointOut(element));
  });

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
