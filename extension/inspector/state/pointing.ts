// What the inspector draws on the page, and what the person picks there.
import { computed, effect, signal } from "@preact/signals";
import type { Target } from "../../../protocol";
import { host } from "./assistant";
import { hasElements, imported, pageKey } from "./page";
import { poll } from "./poll";

export const hovered = signal<Target | undefined>(undefined);
export const overlay = signal(false);
export const picking = signal(false);
export const picked = signal<Target | undefined>(undefined);

export const canPoint = computed(() => hasElements.value && !imported.value);

/** Makes an element of the inspector highlight its counterpart in the page. */
export function pointsAt(target: Target | undefined) {
  const set = (to?: Target) => (): void => {
    hovered.value = to;
  };
  return { onMouseEnter: set(target), onMouseLeave: set(), onFocusIn: set(target), onFocusOut: set() };
}

export function followPointing(): void {
  let isDrawn = false;
  const wake = poll(150, async () => {
    const page = pageKey.value;
    const pointing = imported.value
      ? {}
      : { highlight: hovered.value, overlay: overlay.value, picking: picking.value };
    const draws = Object.values(pointing).some(Boolean);
    if (!page || !(draws || isDrawn)) return;
    isDrawn = draws;
    // A page that cannot be reached is reported by the loop that reads it.
    const answer = await host.call("inspect/point", { page, pointing }).catch(() => undefined);
    if (!answer?.picked) return;
    picking.value = false;
    if (Object.keys(answer.picked).length > 0) picked.value = answer.picked;
  });
  effect(() => {
    void [hovered.value, overlay.value, picking.value];
    wake();
  });
}
