// Finds the messages that only their markup tells apart. Their text stays in the page.
import type { Activity } from "../../../protocol";
import { markedSeverity, OPERATED } from "../../../runtime/dom/severity";
import type { Severity } from "../../../runtime/types";

export type Mark = [severity: Severity, text: string, element: Element];

const MARKED = ["error", "invalid", "alert-danger", "success"]
  .flatMap((token) => [`[class*="${token}" i]`, `[data-type="${token}"]`])
  .join();

/** In a list, the same tokens colour data: an overdue invoice is no error of the page's. */
const DATA = "td,[role=cell],[role=gridcell],[data-pling-record],[data-pling-ignore]";

/** The shown elements that are marked as an error or a success, announced or not. */
export function markedMessages(): Mark[] {
  return [...document.querySelectorAll(MARKED)].flatMap((element) => {
    const [severity, text] = [markedSeverity(element), element.textContent?.trim() ?? ""];
    const isMessage = text !== "" && text.length < 1000 && !element.closest(`${OPERATED},${DATA}`);
    return severity && isMessage && element.checkVisibility({ visibilityProperty: true })
      ? [[severity, text, element]]
      : [];
  });
}

/** The worst of those that have come since. */
export function newlyMarked(before: Mark[]): Activity["marked"] {
  const came = markedMessages().filter(
    ([severity, text, element]) =>
      !before.some(([was, oldText, old]) => was === severity && (oldText === text || old === element)),
  );
  return (["error", "success"] as const).find((wanted) => came.some(([severity]) => severity === wanted));
}
