// What a gesture may ask about the page's declarations while it runs.
import type { Hands } from "../dom/hands.ts";
import { isDisplayed } from "../dom/sight.ts";
import { contains } from "../dom/tree.ts";
import { type Action, toolOf } from "../registry/model.ts";
import { targetOf } from "../registry/target.ts";
import type { Call } from "./call.ts";
import { lookUp } from "./checks.ts";

/** Fields whose typing has brought up actions. While those are still there, typing again brings no new ones. */
const suggesting = new WeakSet<Element>();

export function handsFor(action: Action, call: Call, pause: () => Promise<void>): Hands {
  const catalog = () => call.registry.catalog();
  const families = () => [...catalog().families.values()];
  const shown = () =>
    families()
      .filter(({ actions }) => actions.some(({ element }) => element && isDisplayed(element)))
      .map(({ id }) => id);
  const find = () => {
    const now = lookUp({ capability: action.capability, record: action.row?.id }, { catalog: catalog() });
    return (now && targetOf(now)) ?? undefined;
  };
  return {
    find,
    async pause() {
      await pause();
      // The result has been given up, so nothing more may happen on the page.
      if (call.signal.aborted) throw new Error("The request was cancelled.");
    },
    watchFocus() {
      const before = shown();
      return () => {
        const field = find();
        if (!field) return true;
        if (shown().some((id) => !before.includes(id))) suggesting.add(field);
        const pressesKey = (other: Action) => {
          const target = toolOf(other).action === "press" && targetOf(other);
          return target && (contains(field, target) || contains(target, field));
        };
        return suggesting.has(field) || families().some(({ actions }) => actions.some(pressesKey));
      };
    },
  };
}
