// Waits for dialogs and popups that are sliding or fading, in or out.
import * as LIMIT from "../limits.ts";
import { HIGHLIGHT } from "./highlight.ts";
import { isFixed, POPUP } from "./layers.ts";
import { pathOf } from "./pointer.ts";
import { frame, within } from "./time.ts";
import { focused } from "./tree.ts";

/** Libraries set a class, and start its animation up to this many frames later. */
const LEAD_FRAMES = 5;
const MOST_PORTALS = 30;

/** How the open popups were styled when they were last seen at rest. */
let atRest = "";

function isMask(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return (
    2 * width > innerWidth &&
    2 * height > innerHeight &&
    (isFixed(element) || isFixed(element.parentElement ?? element))
  );
}

function isPopupMotion({ effect, playState, id }: Animation): boolean {
  const { target } = effect as KeyframeEffect;
  if (!target || playState !== "running" || id === HIGHLIGHT) return false;
  const isBrief = Number(effect?.getComputedTiming().endTime) <= LIMIT.MOTION_MS;
  return isBrief && (target.matches(POPUP) || target.querySelector(POPUP) !== null || isMask(target));
}

/** The classes around the open popups. Searching a long page would be slow, so it looks where libraries put them. */
function styling(): string {
  const portals = [...document.body.children]
    .slice(-MOST_PORTALS)
    .filter((part) => part.clientHeight === 0 || isFixed(part));
  const popups = portals.flatMap((portal) => [
    portal.closest(POPUP) ?? [],
    ...portal.querySelectorAll(POPUP),
  ]);
  return [focused()?.closest(POPUP) ?? [], ...popups]
    .flat()
    .filter((popup) => popup.checkVisibility())
    .flatMap(pathOf)
    .map((one) => one.getAttribute("class"))
    .join();
}

/** `beforeWait` is called only if there is something to wait for. */
export async function popupsAtRest(beforeWait: () => void): Promise<void> {
  if (document.hidden) return;
  const now = styling();
  for (let frames = now && now !== atRest ? LEAD_FRAMES : 0; ; frames--) {
    const moving = document.getAnimations().filter(isPopupMotion);
    if (moving.length === 0 && frames === 0) break;
    beforeWait();
    if (moving.length > 0) {
      await within(LIMIT.MOTION_MS, Promise.allSettled(moving.map(({ finished }) => finished)));
      break;
    }
    await frame();
  }
  atRest = now && styling();
}
