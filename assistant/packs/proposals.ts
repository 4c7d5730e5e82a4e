// A draft's rules, as the person ticks and edits them.
import type { Pack, PackRule } from "../../protocol";

export interface Proposal {
  /** Without the rules inside it. */
  rule: PackRule;
  isTicked: boolean;
  inner: Proposal[];
}

export const propose = ({ declare = [], ...rule }: PackRule, isTicked = false): Proposal => ({
  rule,
  isTicked,
  inner: declare.map((one) => propose(one, isTicked)),
});

/** What a rule is about, whatever the person has called it. */
export function identityOf({
  select,
  named,
  optional,
  match,
  click,
  enter,
  tool,
  record,
  field,
  param,
}: PackRule): string {
  // What stands around each page may need another selector on each, and keeps its name.
  const place = tool && optional && !match && named ? named : select;
  return JSON.stringify([
    place,
    match,
    click?.map((one) => one.select),
    enter,
    [tool, record, field, param].map(Boolean),
  ]);
}

/** A form's inputs and a list's fields come with it. A row's actions are ticked one by one. */
export function tick(path: Proposal[], isTicked: boolean): void {
  const last = path.at(-1) as Proposal;
  for (const one of isTicked ? path : [last]) one.isTicked = isTicked;
  for (const inner of last.inner) if (!isTicked || !inner.rule.tool) tick([inner], isTicked);
}

export function rulesOf(proposals: Proposal[], isWanted = (one: Proposal) => one.isTicked): PackRule[] {
  return proposals.filter(isWanted).map(({ rule, inner }) => {
    const declare = rulesOf(inner, isWanted);
    return declare.length > 0 ? { ...rule, declare } : rule;
  });
}

const allIn = (proposals: Proposal[]): Proposal[] => proposals.flatMap((one) => [one, ...allIn(one.inner)]);

/** Adds rules as ticked, in place of the proposals that are about the same things. */
export function adopt(
  proposals: Proposal[],
  rules: PackRule[],
  keepsWords = false,
  all = allIn(proposals),
): void {
  for (const { declare = [], ...rule } of rules) {
    let known = proposals.find((one) => identityOf(one.rule) === identityOf(rule));
    if (!known) {
      const isTaken = (id: string) => all.some((one) => one.rule.tool === id || one.rule.state === id);
      for (const key of ["tool", "state"] as const)
        while (keepsWords && rule[key] && isTaken(rule[key])) rule[key] += "_2";
      known = propose(rule);
      proposals.unshift(known);
    } else if (!keepsWords) known.rule = rule;
    known.isTicked = true;
    adopt(known.inner, declare, keepsWords, all);
  }
}

const toolsIn = (rules: PackRule[]): string[] =>
  rules.flatMap(({ tool, declare = [] }) => [tool ?? [], toolsIn(declare)].flat());

/** A rule with no match holds on every page, so its tool's id can be no other page's. */
function apartFrom(kept: PackRule[], rules: PackRule[]): PackRule[] {
  const used = new Set(toolsIn([...kept, ...rules]));
  const renamed = (rule: PackRule, taken: string[]): PackRule => {
    let { tool } = rule;
    if (tool && taken.includes(tool)) {
      for (let count = 2; used.has(tool); count++) tool = `${rule.tool}_${count}`;
      used.add(tool);
    }
    return { ...rule, tool, declare: rule.declare?.map((inner) => renamed(inner, taken)) };
  };
  return rules.map((rule) => renamed(rule, toolsIn(kept.filter(({ match }) => !match || !rule.match))));
}

/** The saved pack with these pages' proposals in place of what it had for them. */
export function merged(saved: Pack | undefined, draft: Pack, proposals: Proposal[]): Pack {
  const reviewed = new Set(proposals.map(({ rule }) => identityOf(rule)));
  const kept = saved?.declare.filter((rule) => !reviewed.has(identityOf(rule))) ?? [];
  const match = [...new Set([...(saved?.match ?? []), ...draft.match])];
  return { ...draft, ...saved, match, declare: [...kept, ...apartFrom(kept, rulesOf(proposals))] };
}
