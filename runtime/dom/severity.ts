// Reads a severity from the tokens that pages usually give their messages.
import type { Severity } from "../types.ts";

const TOKENS: [Severity, RegExp][] = [
  ["error", /^(errors?|errorlist|danger|destructive|fail(ed|ure)?|invalid|negative|critical|red)$/],
  ["success", /^(success|positive|green)$/],
  ["warning", /^(warn|warning|caution)$/],
  ["info", /^info$/],
];

/** Its own look says nothing of a message. */
export const OPERATED = "button,a,input,select,textarea,[role=button]";

function wordsOf(element: Element): string[] {
  // A utility class with a condition, as in "data-[type=error]:x", is there whether or not that holds.
  const names = [...element.classList].filter((name) => !/[:[]/.test(name));
  for (const { name, value } of element.attributes) {
    if (!name.startsWith("data-") || name.startsWith("data-pling-")) continue;
    if (value === "" || value === "true") names.push(name);
    else if (/^[a-z-]+$/i.test(value)) names.push(value);
  }
  return names
    .filter((name) => !/(^|[-_])(no|not|without)[-_]/i.test(name))
    .flatMap((name) => name.split(/[^a-zA-Z]+|(?<=[a-z])(?=[A-Z])/))
    .map((word) => word.toLowerCase());
}

/** The severity that an element's own classes and data attributes name, if any. */
export function markedSeverity(element: Element): Severity | undefined {
  const words = wordsOf(element);
  return TOKENS.find(([, token]) => words.some((word) => token.test(word)))?.[0];
}

const MARKED = ["error", "invalid", "alert-danger", "success"]
  .flatMap((token) => [`[class*="${token}" i]`, `[data-type="${token}"]`])
  .join();

/** In a list, the same tokens colour data: an overdue invoice is no error of the page's. */
const DATA = "td,[role=cell],[role=gridcell],[data-pling-record],[data-pling-ignore]";

/** The shown elements that are marked as an error or a success, announced or not. Their text must stay in the page. */
export function markedMessages(): [severity: Severity, text: string, element: Element][] {
  return [...document.querySelectorAll(MARKED)].flatMap((element) => {
    const [severity, text] = [markedSeverity(element), element.textContent?.trim() ?? ""];
    const isMessage = text !== "" && text.length < 1000 && !element.closest(`${OPERATED},${DATA}`);
    return severity && isMessage && element.checkVisibility({ visibilityProperty: true })
      ? [[severity, text, element]]
      : [];
  });
}
