import type { Checked, CheckFacts, Finding } from "../../../protocol";
import { spell } from "../../../protocol/phrase";
import { descendants } from "../../../runtime/dom/tree.ts";
import type { Declarations } from "./declarations";
import { readableElements } from "./elements";
import { History } from "./history";
import { faults } from "./rules/faults";
import { unknownSlots, unknownSteps } from "./rules/flows";
import { unstableIds } from "./rules/ids";
import { coveredTargets, inactiveRegions, wrappedScrollers } from "./rules/layout";
import { longLists, unevenRows } from "./rules/lists";
import { badSelectors, strayFields, strayOptions } from "./rules/markup";
import type { Found, Rule } from "./rules/rule";
import { understatedRisks, unmarkedSecrets } from "./rules/safety";
import { misspeltMarkup, misspeltOptions } from "./rules/spelling";
import { selectorOf } from "./selector";
import { undeclaredControls } from "./undeclared";

const RULES: Rule[] = [
  faults,
  unknownSteps,
  unknownSlots,
  badSelectors,
  misspeltMarkup,
  misspeltOptions,
  strayFields,
  strayOptions,
  wrappedScrollers,
  unevenRows,
  inactiveRegions,
  coveredTargets,
  unstableIds,
  longLists,
  understatedRisks,
  unmarkedSecrets,
];
const MOST_OF_A_RULE = 20;

const findingOf = ({ element, message, fix, ...rest }: Found): Finding => ({
  ...rest,
  ...(typeof message === "string" ? { message } : { message: spell(message), phrase: message }),
  ...(typeof fix === "string" ? { fix } : { fix: spell(fix), fixPhrase: fix }),
  element: element && selectorOf(element),
});

/** Checks one runtime, and remembers enough to notice what changes from one check to the next. */
export class Checker {
  private readonly history = new History();

  constructor(private readonly ask: () => Declarations) {}

  async check(facts: CheckFacts): Promise<Checked> {
    const { history } = this;
    const declared = this.ask();
    history.note(facts.snapshot.context.records);
    // Where the runtime does not say which elements it has, every control would look undeclared, and its own
    // attributes misspelt.
    const knowsElements = declared.actions.length > 0 || facts.snapshot.capabilities.length === 0;
    const all = { ...facts, declared, history, elements: knowsElements ? readableElements() : [] };
    const found = (await Promise.all(RULES.map(async (rule) => [...(await rule(all))]))).flat();
    const byRule = [...Map.groupBy(found, ({ rule }) => rule).values()];
    const checked = {
      findings: byRule.flatMap((alike) => alike.slice(0, MOST_OF_A_RULE).map(findingOf)),
      undeclared: knowsElements ? undeclaredControls(declared) : [],
    };
    if (facts.exercise) await history.exercise(this.ask);
    return checked;
  }
}

const MARKS =
  "[data-pling-tool],[data-pling-record],[data-pling-scope],[data-pling-state],[v-tool],[v-record]";

export function checkSilentDocument(): Checked {
  const [element] = descendants(document.documentElement, MARKS);
  if (!element) return { findings: [] };
  const found: Found = {
    rule: "no-runtime",
    severity: "warning",
    element,
    message: "The document has declarations, but no runtime announced itself, so no agent can use them.",
    fix: "Load pling.js and see that nothing blocks it, or start a runtime without surface: false. A page built on upstream Pling needs the bridge.",
  };
  return { findings: [findingOf(found)] };
}
