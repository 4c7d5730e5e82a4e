import { focus } from "../dom/focus.ts";
import { hostOf, hoverBeside, isVeiled } from "../dom/hover.ts";
import { comeToRest, scrollTo } from "../dom/scroll.ts";
import { faceOf } from "../dom/sight.ts";
import { frame, within } from "../dom/time.ts";
import { contains } from "../dom/tree.ts";
import * as LIMIT from "../limits.ts";
import { type Action, scopeOf, toolOf } from "../registry/model.ts";
import { targetOf } from "../registry/target.ts";
import { Scene } from "../surface/scene.ts";
import { type Address, type Call, refuseIfWithdrawn } from "./call.ts";
import { lookUp } from "./checks.ts";

function ownWay(action: Action): ((target: Element) => unknown) | undefined {
  let way = toolOf(action).reveal;
  for (let region = action.region; region && !way; region = region.parent) way = scopeOf(region).reveal;
  return way;
}

/**
 * Brings an action's target into view, if it is not there. Whether that worked is for the next step to
 * judge. `patient` first gives whatever is in the way some time to go.
 */
export async function reveal(address: Address, call: Call, patient = false): Promise<void> {
  const look = () => {
    const scene = new Scene(call.registry);
    const action = lookUp(address, scene);
    const target = action && targetOf(action);
    const face = target ? faceOf(target) : undefined;
    const inView = face !== undefined && scene.sight.inView(face);
    return { scene, action, face, inView, isClear: inView && !scene.coverOf(face) };
  };
  const isFree = () => {
    const { scene, action } = look();
    return action !== undefined && !scene.whyUnavailable(action) && !scene.locate(action, true).covered;
  };
  if (patient && !isFree()) await comeToRest(() => document.documentElement, isFree);

  // Taking the focus ends an edit elsewhere, and that may move the rows. So it must not wait for the gesture.
  const editing = document.activeElement;
  const first = editing?.matches(":focus:read-write") ? look() : undefined;
  if (first?.face && first.action?.row && !contains(first.action.row.element, editing as Element)) {
    focus(first.face);
    await frame();
  }

  let hasHovered = false;
  // The centre first; then the edges, in case a tall sticky bar reaches over it.
  for (const block of ["center", "center", "end", "start"] as const) {
    const { scene, action, face, isClear } = look();
    if (!action || !face || isClear) return;
    refuseIfWithdrawn(call);
    if (!hasHovered && isVeiled(face) && scene.mayShow(action, face)) {
      hasHovered = true;
      if (!scene.sight.inView(hostOf(face))) scrollTo(hostOf(face));
      await frame();
      hoverBeside(look().face ?? face);
      await comeToRest(
        () => look().face,
        () => !isVeiled(look().face ?? face),
      );
      continue;
    }
    const way = ownWay(action);
    if (way) await within(LIMIT.REVEAL_MS, (async () => way(face))().catch(reportError));
    else scrollTo(face, block);
    // The app's own scroll may be smooth. Ours is over, but the list may render its rows anew.
    if (!way) await frame();
    const now = way ? undefined : look();
    // A scroll that the page is animating undoes ours, and has to end before the next try.
    if (!now?.inView)
      await comeToRest(
        () => look().face,
        () => now?.face !== undefined || look().inView,
      );
    if (way) return;
  }
}
