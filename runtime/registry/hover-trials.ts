// Only trying tells whether a script shows an element under the pointer. Each capability is tried a few times at most.
import { hostOf, isShownByHoverRule } from "../dom/hover.ts";
import { pathOf, whileAt } from "../dom/pointer.ts";
import { faceOf, isDisplayed } from "../dom/sight.ts";
import { frame } from "../dom/time.ts";
import * as LIMIT from "../limits.ts";
import type { Action, Catalog } from "./model.ts";

/** How many hidden elements may lie between an action and what the pointer can rest on. */
const MOST_DEPTH = 3;
/** What is opened by a click, and so is not worth trying. */
const OPENED =
  "dialog,details,[role$=dialog],[role=tabpanel],[role=menu],[role=tooltip],[inert],[aria-hidden=true]";

export class HoverTrials {
  /** The capabilities that have appeared under the pointer. */
  #shown = new Set<string>();
  #tries = new Map<string, number>();

  /** Whether a person could make an action's hidden element appear by pointing beside it. */
  mayShow(capability: string, face: Element): boolean {
    return isShownByHoverRule(face) || (this.#shown.has(capability) && isNearHost(face));
  }

  /** Tries what has not been tried. With nothing to try, it gives nothing to wait for. */
  run({ families }: Catalog): Promise<void> | undefined {
    const hosts = new Map<Element, Action[]>();
    for (const { id, actions } of families.values()) {
      for (const action of actions.slice(0, LIMIT.RECORDS)) {
        const tries = this.#tries.get(id) ?? 0;
        if (tries >= LIMIT.HOVER_TRIES || hosts.size >= LIMIT.HOVER_PLACES) break;
        const face = action.element;
        if (!face || isDisplayed(face) || isDisplayed(faceOf(face)) || !isNearHost(face)) continue;
        this.#tries.set(id, tries + 1);
        if (!isShownByHoverRule(face)) hosts.set(hostOf(face), [...(hosts.get(hostOf(face)) ?? []), action]);
      }
    }
    return hosts.size > 0 ? this.#visit(hosts) : undefined;
  }

  async #visit(hosts: Map<Element, Action[]>): Promise<void> {
    for (const [host, actions] of hosts) {
      await whileAt(host, async () => {
        await frame();
        for (const { capability, element } of actions)
          if (isDisplayed(element as Element)) this.#shown.add(capability);
      });
    }
    await frame();
  }
}

function isNearHost(face: Element): boolean {
  const [path, host] = [pathOf(face), hostOf(face)];
  const depth = path.indexOf(host);
  return (
    depth > 0 &&
    depth <= MOST_DEPTH &&
    host !== document.body &&
    !path.slice(0, depth + 1).some((one) => one.matches(OPENED))
  );
}
