// Keeps track of the few elements that may be dialogs or messages, since searching a long page takes milliseconds.

const ANNOUNCER =
  "dialog,[aria-modal],[aria-live],[popover],[role$=dialog],[role=menu],[role=tooltip],[role=status],[role=alert]";
const WATCHED = {
  childList: true,
  subtree: true,
  attributeFilter: ["role", "aria-modal", "aria-live", "popover"],
};

let known: Set<Element> | undefined;
let isActing = false;
const observer = new MutationObserver(review);

function review(mutations: MutationRecord[]): void {
  for (const { target, addedNodes, removedNodes, type } of mutations) {
    const came = (type === "attributes" ? [target] : [...addedNodes]).filter(
      (node) => node instanceof Element,
    );
    // Between actions the page's renders must cost nothing, and its removed elements must not be kept.
    if (!isActing && [...came, ...removedNodes].some((node) => node instanceof Element)) {
      known = undefined;
      observer.disconnect();
      return;
    }
    for (const element of came.flatMap((one) => [one, ...one.querySelectorAll(ANNOUNCER)]))
      if (element.matches(ANNOUNCER)) known?.add(element);
  }
}

/** Those that match a selector. */
export function announcers(selector = "*"): Element[] {
  review(observer.takeRecords());
  if (!known) {
    known = new Set(document.querySelectorAll(ANNOUNCER));
    observer.observe(document, WATCHED);
  }
  for (const element of known) if (!element.isConnected) known.delete(element);
  return [...known].filter((element) => element.matches(selector));
}

/** Follows the page's changes one by one until a signal aborts. */
export function keepAnnouncers(signal: AbortSignal): void {
  isActing = true;
  signal.addEventListener("abort", () => {
    isActing = false;
  });
}
