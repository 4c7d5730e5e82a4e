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
