// Finds an option by its name, in a list that may be a popup, and may show only some of its options at a time.
import { Refusal } from "../failure.ts";
import { type Choice, choiceOf, isEnabled } from "./inputs.ts";
import { frame } from "./time.ts";
import { closest, descendants, textOf } from "./tree.ts";
import { textHolders } from "./values.ts";

const OPTIONS = "[role=option],[role^=menuitem],[role=treeitem],[role=row]";
const MOST_TOLD = 10;

const isShown = (element: Element) => element.checkVisibility({ visibilityProperty: true });

/** The options that a list shows now. */
export function optionsIn(list: Element | undefined): Choice[] {
  if (!list) return [];
  let options = descendants(list, OPTIONS);
  if (options.length === 0) options = descendants(list, "li");
  // A virtual list may keep an empty box for screen readers, beside real options that have no role.
  else if (list.getBoundingClientRect().width === 0) options = textHolders(list.parentElement as Element);
  return options.filter((option) => isShown(option) && isEnabled(option)).map(choiceOf);
}

/** The options with exactly that value or label, or else with that label in another case, or as its first line. */
export function matches(choices: Choice[], wanted: string): Choice[] {
  const isNamed = (name = "") => name.toLowerCase() === wanted.trim().toLowerCase();
  const tests: ((choice: Choice) => boolean)[] = [
    ({ value }) => value === wanted,
    ({ label }) => label === wanted,
    ({ label }) => isNamed(label),
    ({ element }) => isNamed(textHolders(element).map(textOf)[0]),
  ];
  return tests.map((test) => choices.filter(test)).find(({ length }) => length > 0) ?? [];
}

export const severalOptions = (wanted: string): Refusal =>
  new Refusal("INVALID_ARGS", `Several options are called "${wanted}", so the person must choose.`);

export function noSuchOption(wanted: string, labels: Iterable<string>): Refusal {
  const isNear = (label: string) => Number(label.toLowerCase().includes(wanted.toLowerCase()));
  const some = [...labels].sort((a, b) => isNear(b) - isNear(a)).slice(0, MOST_TOLD);
  const told = some.length > 0 ? ` The options include ${JSON.stringify(some).slice(1, -1)}.` : "";
  return new Refusal("INVALID_ARGS", `There is no option "${wanted}".${told}`);
}

/** Scrolls a list from its start until `look` finds something. */
export async function scrollThrough<T>(
  options: () => Choice[],
  look: () => T,
  deadline: number,
): Promise<T | undefined> {
  const scroller = closest(
    options()[0]?.element ?? null,
    (outer) => outer.scrollHeight > outer.clientHeight + 1 && getComputedStyle(outer).overflowY !== "visible",
  );
  if (!scroller) return undefined;
  for (
    let top = 0;
    top < scroller.scrollHeight && performance.now() < deadline;
    top += scroller.clientHeight
  ) {
    scroller.scrollTo({ top, behavior: "instant" });
    // The browser's own comes with the next frame, and a hidden tab has none.
    scroller.dispatchEvent(new Event("scroll"));
    await frame();
    const found = look();
    if (found) return found;
  }
  return undefined;
}
