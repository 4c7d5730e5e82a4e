// Finds the messages that only their markup tells apart. Their text stays in the page.
import type { Activity } from "../../../protocol";
import { markedSeverity, OPERATED } from "../../../runtime/dom/severity";
import type { Severity } from "../../../runtime/types";
import { announcers } from "./announcers";

/** `source` changes when the message is given anew, even in the same words. */
export type Mark = [severity: Severity, source: Node];

const MARKED = ["error", "invalid", "danger", "destructive", "-red", "success"]
  .map((token) => `[class*="${token}" i],[data-type="${token}"]`)
  .join();

/** Here the same tokens colour data or ornament: an overdue invoice is no error of the page's. */
const ELSEWHERE = "td,[role=cell],[role=gridcell],[data-pling-record],[data-pling-ignore],nav,footer";

/** A required field's star, or a badge's count, is no message. */
const WORDS = /\p{L}{2}/u;
const LONGEST = 1000;

/** The shown elements that are marked as an error or a success, announced or not. */
export function markedMessages(): Mark[] {
  return [...document.querySelectorAll(MARKED)].flatMap((element): Mark[] => {
    const [severity, text] = [markedSeverity(element), element.textContent ?? ""];
    const isMessage =
      WORDS.test(text) && text.length < LONGEST && !element.closest(`${OPERATED},${ELSEWHERE}`);
    if (!severity || !isMessage || !element.checkVisibility({ visibilityProperty: true })) return [];
    return [[severity, element.firstElementChild ? element : (element.firstChild ?? element)]];
  });
}

/** The worst of those that have come since. */
export function newlyMarked(before: Mark[]): Activity["marked"] {
  const came = markedMessages().filter(
    ([severity, source]) => !before.some(([was, old]) => was === severity && old === source),
  );
  return (["error", "success"] as const).find((wanted) => came.some(([severity]) => severity === wanted));
}

/** The buttons in live regions. A toast that offers to undo often holds its write back until it has gone. */
export const offers = (): Element[] =>
  announcers("[role=status],[role=alert],[aria-live]")
    .flatMap((region) => [...region.getElementsByTagName("button")])
    .filter((button) => WORDS.test(button.textContent ?? "") && !button.closest(ELSEWHERE));
