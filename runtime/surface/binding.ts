import { readDetail, SURFACE } from "../../protocol/index.ts";
import { pointOut } from "../dom/highlight.ts";
import { scrollTo } from "../dom/scroll.ts";
import { Sight } from "../dom/sight.ts";
import { tick, within } from "../dom/time.ts";
import type { Registry } from "../registry/registry.ts";
import { randomId } from "../registry/sensitive.ts";
import { tellDeclarations } from "./inspect.ts";
import type { Surface } from "./surface.ts";

const FEATURES = ["query", "viewport", "overview", "cancel", "highlight", "inspect"];

/** How long an app that has declared nothing yet is given for its first render. */
const FIRST_RENDER_MS = 1000;

/** Puts a surface on the document's events, as docs/binding.md specifies. Gives the way to announce it again. */
export function bind(surface: Surface, registry: Registry): () => void {
  const instance = randomId(10);
  let isReady = false;
  let highlight: WeakRef<Animation> | undefined;

  const isOpen = () => isReady && registry.options.surface !== false;
  const send = (name: string, detail: object, from: Node = document) =>
    from.dispatchEvent(
      new CustomEvent(`pling:${name}`, { detail: JSON.stringify({ instance, ...detail }), composed: true }),
    );
  const on = (name: string, handle: (detail: Record<string, unknown>) => unknown) => {
    const listener = (event: Event) => {
      const detail = readDetail(event);
      if (isOpen() && detail && (detail.instance ?? instance) === instance) handle(detail);
    };
    document.addEventListener(`pling:${name}`, listener);
  };

  function announce(): void {
    const { app, confirm } = registry.options;
    if (isOpen())
      send("announce", { protocol: SURFACE, app, confirms: confirm ? "page" : "client", features: FEATURES });
  }

  document.addEventListener("pling:discover", announce);
  on("request", async ({ request, approved, expiresAt, overview }) => {
    const terms = {
      approved: approved === true,
      expiresAt: expiresAt as number,
      overview,
    };
    send("response", { response: await surface.handle(request, terms) });
  });
  on("cancel", ({ id }) => surface.cancel(id as string));
  on("inspect", () => tellDeclarations(registry, (detail, element) => send("declared", detail, element)));
  on("highlight", ({ record }) => {
    highlight?.deref()?.cancel();
    const element = typeof record === "string" && registry.catalog().rowById.get(record)?.element;
    if (!element) return;
    if (!new Sight().inView(element)) scrollTo(element);
    highlight = new WeakRef(pointOut(element));
  });

  const declared = new Promise<void>((resolve) => {
    // A catalog goes stale once, and is rebuilt only by a request: that is what coalesces these.
    registry.onChange = (stale) => {
      resolve();
      if (stale && isOpen()) queueMicrotask(() => send("changed", {}));
    };
  });
  const parsed = new Promise((resolve) => {
    // Deferred scripts and modules, which may declare more, run between "interactive" and this event.
    const timing = performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined;
    if (document.readyState === "complete" || timing?.domContentLoadedEventStart) resolve(0);
    document.addEventListener("DOMContentLoaded", resolve);
  });
  parsed
    .then(() => (registry.options.markup ? undefined : within(FIRST_RENDER_MS, declared)))
    .then(tick)
    .then(() => {
      isReady = true;
      announce();
    });
  return announce;
}
