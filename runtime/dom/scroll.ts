import * as LIMIT from "../limits.ts";
import { boxOf, scrollAxis } from "./sight.ts";
import { frame, within } from "./time.ts";

const SCREENFUL = 0.9;

/** Instant, whatever the page's `scroll-behavior`: a smooth scroll never ends in a hidden tab. */
export function scrollTo(element: Element, block: ScrollLogicalPosition = "center"): void {
  const boxed = element.getClientRects().length > 0 ? element : (element.firstElementChild ?? element);
  boxed.scrollIntoView({ block, inline: "center", behavior: "instant" });
}

/** Scrolls by most of a screen. */
export function scrollScreen(element: Element, direction: 1 | -1): void {
  const axis = scrollAxis(element) ?? "top";
  const across = element.matches(":dir(rtl)") ? -element.clientWidth : element.clientWidth;
  element.scrollBy({
    [axis]: direction * SCREENFUL * (axis === "top" ? element.clientHeight : across),
    behavior: "instant",
  });
}

/** Waits until an element, which may be replaced meanwhile, has arrived and stopped moving. */
export async function comeToRest(find: () => Element | undefined, hasArrived: () => boolean): Promise<void> {
  const placeOf = (element = find()) => element && JSON.stringify(boxOf(element));
  const deadline = performance.now() + LIMIT.REVEAL_MS;
  let before = placeOf();
  for (let turn = 0; performance.now() < deadline; turn++) {
    await (document.hidden && turn > 1 ? within(50) : frame());
    const now = placeOf();
    if (now !== undefined && now === before && hasArrived()) return;
    before = now;
  }
}
