// Shows the person a record or a control, and presses nothing.
import { pointOut } from "../dom/highlight.ts";
import { scrollTo } from "../dom/scroll.ts";
import { faceOf, isDisplayed, Sight } from "../dom/sight.ts";
import { render } from "../executor/held.ts";
import type { Registry } from "../registry/registry.ts";
import { isExposed, riskOf } from "../registry/risk.ts";
import { targetOf } from "../registry/target.ts";
import type { Channel } from "./channel.ts";

const ring = (offset: number) => ({ outline: "3px solid #6d5ef5", outlineOffset: `${offset}px` });

async function rowElement(
  registry: Registry,
  record: string,
  isWanted = () => true,
): Promise<Element | undefined> {
  const elementNow = () => registry.catalog().rowById.get(record)?.element;
  for (const source of elementNow() ? [] : registry.collections.all) {
    const row = source.value.reveal && (await source.find(record).catch(() => undefined));
    if (row && isWanted()) await render(source, row, registry);
  }
  return elementNow();
}

/** A control that shows only under the pointer is stood for by its row. With no record, a row in view is the example. */
function controlOf(registry: Registry, capability: string, record: unknown): Element | undefined {
  const catalog = registry.catalog();
  const actions = catalog.families.get(capability)?.actions ?? [];
  if (!actions[0] || !isExposed(registry.options, capability, riskOf(actions, catalog))) return undefined;
  const sight = new Sight();
  let first: Element | undefined;
  for (const action of actions.filter(({ row }) => !row || !record || row.id === record)) {
    const target = targetOf(action);
    const shown = [target && faceOf(target), action.row?.element].find((one) => one && isDisplayed(one));
    if (shown && sight.inView(shown)) return shown;
    first ??= shown ?? undefined;
  }
  return first;
}

export function answerPointing(channel: Channel, registry: Registry): void {
  let highlight: WeakRef<Animation> | undefined;
  let wanted: unknown;
  channel.on("highlight", async ({ record }) => {
    highlight?.deref()?.cancel();
    wanted = record;
    const element =
      typeof record === "string" &&
      (registry.catalog().rowById.get(record)?.element ??
        (await rowElement(registry, record, () => wanted === record)));
    if (!element || wanted !== record) return;
    if (!new Sight().inView(element)) scrollTo(element);
    highlight?.deref()?.cancel();
    highlight = new WeakRef(pointOut(element));
  });

  channel.on("point", async ({ capability, record }) => {
    if (typeof record === "string") await rowElement(registry, record);
    const element = controlOf(registry, String(capability), record);
    if (element && !new Sight().inView(element)) scrollTo(element);
    element?.animate([ring(2), ring(7), ring(2)], { duration: 1000, iterations: 4 });
    channel.send("pointed", { shown: Boolean(element) }, element);
  });
}
