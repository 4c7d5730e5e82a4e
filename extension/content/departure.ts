// A runtime says "navigating" whenever its document starts to leave, also when the person reloads it or closes the
// tab, which may cut off the action's work. Only the browser can tell the two apart.
import { isObject } from "../../protocol";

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
      if (!destination.sameDocument) resolve(!(userInitiated && isByHand));
    };
    if (navigation) navigation.addEventListener("navigate", hear, { signal });
    else resolve(true);
  });
  return async ({ result }) => {
    const action = isObject(result) && result.result;
    if (!isObject(action) || !action.navigating) return;
    const unreported = new Promise((resolve) => setTimeout(resolve, REPORT_MS));
    if (!(await Promise.race([byScript, unreported]))) action.unsettled = true;
  };
}
