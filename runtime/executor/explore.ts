import { boxOf } from "../dom/sight.ts";
import { Refusal } from "../failure.ts";
import { type Exploration, explorationsOf } from "../surface/regions.ts";
import type { Scene } from "../surface/scene.ts";
import type { Schema } from "../types.ts";
import type { Call, Outcome } from "./call.ts";
import { carryOut } from "./carry-out.ts";
import { checkAgainst } from "./checks.ts";
import { drain } from "./settle.ts";
import { subjectOf } from "./subject.ts";

export function findExploration(id: string, scene: Scene): Exploration | undefined {
  const region = scene.catalog.regions.get(/^pling_(?:scroll|reveal)_(.*)/s.exec(id)?.[1] ?? "");
  return region && explorationsOf(region, scene).find(({ capability }) => capability.id === id);
}

const placeOf = (element: Element) => JSON.stringify([boxOf(element), element.scrollTop, element.scrollLeft]);

/** Scrolls or reveals a region, and waits for any rows that this makes the page load. */
export async function explore(
  { capability, region, isPresent, move }: Exploration,
  call: Call,
  scene: Scene,
): Promise<Outcome> {
  checkAgainst(capability.inputSchema as Schema | undefined, call.input);
  if (!isPresent) throw new Refusal("ACTION_UNAVAILABLE", "Nothing would move. Look at the page again.");
  const subject = subjectOf(scene, { kind: 0, approval: 0 });
  subject.before.action = { id: capability.id, description: capability.description };
  let moved = false;
  const outcome = await carryOut(subject, call, async (work) => {
    const from = placeOf(region.element);
    work.own(() => move(call.input));
    moved = placeOf(region.element) !== from;
    // A hidden tab fires no scroll events, and a virtual list would show nothing at the new place.
    if (moved && document.hidden) region.element.dispatchEvent(new Event("scroll"));
    return { unsettled: !(await drain(work, call)) || undefined };
  });
  if (moved) outcome.result.changed = { ...outcome.result.changed, observed: true, scrolled: [region.id] };
  else outcome.result.warning = "Nothing moved: it is already at that end.";
  return outcome;
}
