import type { Activity } from "../../protocol/index.ts";
import { tick } from "../dom/time.ts";

const PAGE_PROTOCOLS = /^(https?|file|blob|about):/;

/** What an action did that would replace the document. */
export interface Departure extends Pick<Activity, "departure" | "downloads" | "prompts"> {
  /** Aborts once another document has started to load, early enough to answer before this one goes. */
  leaving: AbortSignal;
}

/** Watches until a signal aborts. `hold` is given each moment in which it is not yet known whether the page leaves. */
export function watchDeparture(signal: AbortSignal, hold?: (moment: Promise<void>) => unknown): Departure {
  const leaving = new AbortController();
  const seen: Departure = { leaving: leaving.signal };
  let navigating: NavigateEvent | undefined;

  function hearNavigate(event: Event): void {
    const { downloadRequest, destination } = event as NavigateEvent;
    if (typeof downloadRequest === "string") seen.downloads = (seen.downloads ?? 0) + 1;
    else if (!destination.sameDocument) navigating = event as NavigateEvent;
  }

  function decide(navigation?: NavigateEvent): void {
    // The browser calls a navigation off when the person answers its question with "Stay".
    if (navigation?.signal.aborted && navigation === navigating) {
      seen.prompts = [{ kind: "leave", declined: true }];
      return;
    }
    // A mailto: or tel: link starts to unload too, and then the document stays.
    if (navigation && !PAGE_PROTOCOLS.test(navigation.destination.url)) return;
    seen.departure = navigation?.formData ? "post" : "get";
    leaving.abort(0);
  }

  function hearUnload(event: BeforeUnloadEvent): void {
    const navigation = navigating;
    const willAsk = (event.defaultPrevented || event.returnValue) && navigator.userActivation?.hasBeenActive;
    // The question holds the page until the next task. Without one, the next task may be too late to answer.
    const moment = willAsk ? tick().then(() => decide(navigation)) : decide(navigation);
    if (moment) hold?.(moment);
  }

  (globalThis as { navigation?: EventTarget }).navigation?.addEventListener("navigate", hearNavigate, {
    signal,
  });
  addEventListener("beforeunload", hearUnload, { signal });
  return seen;
}
