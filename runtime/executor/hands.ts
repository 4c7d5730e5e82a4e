// What a gesture may ask about the page's declarations while it runs.
import type { Hands } from "../dom/hands.ts";
import { isDisplayed } from "../dom/sight.ts";
import { contains } from "../dom/tree.ts";
import * as LIMIT from "../limits.ts";
import { type Action, toolOf } from "../registry/model.ts";
import { targetOf } from "../registry/target.ts";
import type { Call } from "./call.ts";
import { lookUp } from "./checks.ts";
import { drain } from "./settle.ts";
import type { Work } from "./work.ts";

/** Fields whose typing has brought up actions. While those are still there, typing again brings no new ones. */
const suggesting = new WeakSet<Element>();

export function handsFor(action: Action, call: Call, work: Work): Hands {
  const deadline = performance.now() + LIMIT.RUN_MS;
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
    holdsSecret: (input) =>
      [Object.values(input)].flat(2).some((value) => call.registry.vault.redactValue(value) !== value),
    async pause() {
      await drain(work, call);
      // Nobody waits for the gesture any longer, so the rest of it must never happen.
      if (call.signal.aborted || work.isNavigating || performance.now() > deadline)
        await new Promise(() => {});
      work.own(() => {});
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
