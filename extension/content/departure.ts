// A runtime says "navigating" whenever its document starts to leave, also when the person reloads it or closes the
// tab, which may cut off the action's work. Only the browser can tell the two apart.
import { isObject } from "../../protocol";
import { world } from "./world";

/** A step back in history is reported a moment after the document has started to leave. */
const REPORT_MS = 500;

/** Starts watching. What it gives holds back a "navigating" answer until the cause is known. */
export function watchDeparture(signal: AbortSignal): (response: Record<string, unknown>) => Promise<void> {
  const { navigation } = globalThis as { navigation?: EventTarget };
  const byScript = new Promise<boolean>((resolve) => {
    const hear = (event: Event): void => {
      const { destination, userInitiated, navigationType, sourceElement } = event as NavigateEvent;
      // Chromium calls a form's submission the user's even when a script pressed the button.
      const isByHand = navigationType === "traverse" || sourceElement instanceof HTMLAnchorElement;
      if (destination.sameDocument) return;
      world.plingsideNavigation = event as NavigateEvent;
      resolve(!(userInitiated && isByHand));
    };
    if (navigation) navigation.addEventListener("navigate", hear, { signal });
    else resolve(true);
  });
  return async ({ result, activity }) => {
    const action = isObject(result) && result.result;
    const isLeaving = (isObject(action) && action.navigating) || (isObject(activity) && activity.departure);
    if (!isLeaving) return;
    const unreported = new Promise((resolve) => setTimeout(resolve, REPORT_MS));
    if (await Promise.race([byScript, unreported])) return;
    if (isObject(action)) Object.assign(action, { navigating: true, unsettled: true });
    if (isObject(activity)) activity.departure = undefined;
  };
}
