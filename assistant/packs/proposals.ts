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
export function identityOf(rule: PackRule): string {
  const { select, named, optional, match, click, enter, tool, record, field, param, state, scope } = rule;
  // What stands around each page may need another selector on each, and keeps its name.
  const place = tool && optional && !match && named ? named : select;
  const roles = [tool, record, field, param, state, scope, rule.sensitive, rule.ignore].map(Boolean);
  return JSON.stringify([
    place,
    match,
    click?.map((one) => one.select),
    enter,
    roles,
    rule.severity,
    rule.value,
  ]);
}

/** Whether a row's id or label is the text of one of its fields, or has that in it. */
const shows = (value: PackRule["label"], { field, select }: PackRule): boolean =>
  Boolean(field) && typeof value === "object" && !value.attribute && (value.from ?? select) === select;

/** A field that is its row's id is seen whether or not it is ticked. */
export const isNeeded = (path: Proposal[]): boolean =>
  Boolean(path.at(-2)?.isTicked) && shows(path.at(-2)?.rule.record, (path.at(-1) as Proposal).rule);

function tickNeeded(outer: Proposal): void {
  for (const inner of outer.inner) inner.isTicked ||= isNeeded([outer, inner]);
}

/** A form's inputs and a list's fields come with it. A row's actions are ticked one by one. */
export function tick(path: Proposal[], isTicked: boolean): void {
  const last = path.at(-1) as Proposal;
  for (const one of isTicked ? path : [last]) one.isTicked = isTicked;
  for (const one of path) tickNeeded(one);
  for (const inner of last.inner) if (!isTicked || !inner.rule.tool) tick([inner], isTicked);
}

export function rulesOf(proposals: Proposal[], isWanted = (one: Proposal) => one.isTicked): PackRule[] {
  return proposals.filter(isWanted).map(({ rule, inner }) => {
    const declare = rulesOf(inner, isWanted);
    const isWithheld = inner.some((one) => !isWanted(one) && shows(rule.label, one.rule));
    return { ...rule, ...(isWithheld && { label: undefined }), ...(declare.length > 0 && { declare }) };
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
  const adopted = new Set<Proposal>();
  for (const { declare = [], ...rule } of rules) {
    let known = proposals.find((one) => !adopted.has(one) && identityOf(one.rule) === identityOf(rule));
    if (!known) {
      const isTaken = (id: string) => all.some((one) => one.rule.tool === id || one.rule.state === id);
      for (const key of ["tool", "state"] as const)
        while (keepsWords && rule[key] && isTaken(rule[key])) rule[key] += "_2";
      known = propose(rule);
      proposals.unshift(known);
    } else if (!keepsWords) known.rule = rule;
    adopted.add(known);
    known.isTicked = true;
    adopt(known.inner, declare, keepsWords, all);
    tickNeeded(known);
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
  return { ...draft, ...saved, declare: [...kept, ...apartFrom(kept, rulesOf(proposals))] };
}

/** The pack for a whole site, in which its rules still hold only where they did. */
export function widened(pack: Pack, site: string): Pack {
  if (pack.match.includes(site)) return pack;
  const declare = pack.declare.map((rule) => ({ match: pack.match, ...rule }));
  return { ...pack, match: [...pack.match, site], declare };
}
