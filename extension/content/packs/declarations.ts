// One reading of a page by a pack: what it declares to the runtime, and what is wrong with it.
import type { Fault, Pack } from "../../../protocol";
import { PACK_FAULT } from "../../../protocol/constants.gen";
import type { Registry } from "../../../runtime/registry/registry.ts";
import { addressOf, isInFrames } from "./frames";
import { type Applied, applyRules, type Found, recordOf } from "./matching";
import { isExcused, NO_ROWS, NOTHING, needsMending, whyEmpty, whyNotOne } from "./mending";
import { readData, readWords } from "./reading";
import { type MadeTool, makeTool, plainTool, type Terms } from "./tools";

const MOST_FAULTS = 100;

export class Declarations {
  readonly all: Applied[];
  private readonly undos: (() => void)[] = [];
  private readonly tools = new Map<Applied, MadeTool[]>();

  constructor(
    pack: Pack,
    private readonly registry: Registry,
    private readonly terms: Terms,
  ) {
    this.all = applyRules(document, pack.declare, addressOf(window), this.undos);
    for (const applied of this.all) for (const found of applied.found) this.declareData(found);
    const tools = this.all.filter(({ rule }) => rule.tool);
    // Pages that were taught one by one may each have a rule for the same control.
    const taken = new Map<string | undefined, Element[]>();
    for (const applied of tools.filter(({ found }) => found.length > 0)) {
      const elements = applied.found.map(({ element }) => element);
      if (!taken.get(applied.rule.tool)?.includes(elements[0] as Element)) this.declareTool(applied);
      taken.set(applied.rule.tool, [...(taken.get(applied.rule.tool) ?? []), ...elements]);
    }
    for (const applied of tools) {
      if (taken.has(applied.rule.tool) || !this.isMissing(applied)) continue;
      taken.set(applied.rule.tool, []);
      const cause = applied.isInRow && this.rowsAround(applied).length === 0 ? NO_ROWS : whyEmpty(applied);
      const tool = {
        ...plainTool(applied, undefined, terms),
        id: applied.rule.tool as string,
        run() {},
        available: () => needsMending(cause),
      };
      this.undos.push(registry.action(tool));
    }
  }

  undo(): void {
    for (const undo of this.undos) undo();
  }

  get isEmpty(): boolean {
    return !this.all.some(({ rule, found }) => found.length > 0 && (rule.tool || rule.record || rule.state));
  }

  /** Only the first rule that is missing is named, and not each one inside it. */
  faults(): Fault[] {
    const faults = this.all.flatMap((applied) => {
      const { rule, place, found, outer } = applied;
      const isOffered =
        rule.tool && this.all.some((other) => other.rule.tool === rule.tool && other.found.length > 0);
      const isFirst = outer?.found.length !== 0 && !isOffered && !rule.param && this.isMissing(applied);
      const [first] = found;
      const cause = isFirst
        ? whyEmpty(applied).replace(NOTHING, "it matches nothing")
        : (this.tools
            .get(applied)
            ?.map((made) => made.cause())
            .find(Boolean) ??
          (first && (rule.field || rule.state) ? whyNotOne([first.element], rule.named) : undefined));
      const tools = this.all.filter((one) => one.rule.tool && `${one.place}.`.startsWith(`${place}.`));
      const ids = [...new Set(tools.map((one) => one.rule.tool))].join(", ");
      const message = `${needsMending(cause ?? "")} The rule selects ${JSON.stringify(rule.select)}${ids && `, for ${ids}`}.`;
      return cause ? [{ code: PACK_FAULT, id: place, message }] : [];
    });
    return faults.slice(0, MOST_FAULTS);
  }

  /** The rule behind a declaration that the inspector is told of. */
  ruleOf({ capability, record, scope }: Record<string, unknown>, element?: Element): string | undefined {
    const made = this.all.filter(({ rule }) =>
      capability ? rule.tool === capability : record ? rule.record : scope && rule.scope === scope,
    );
    const applied =
      made.length > 1 ? made.find(({ found }) => found.some((one) => one.element === element)) : made[0];
    return applied && `${applied.place}: ${applied.rule.select}`;
  }

  /** A rule with no match of its own may be for any one of a tab's documents. */
  private isMissing(applied: Applied): boolean {
    if (applied.found.length > 0 || isExcused(applied)) return false;
    let [top, hasMatch] = [applied, Boolean(applied.rule.match)];
    while (top.outer) [top, hasMatch] = [top.outer, hasMatch || Boolean(top.outer.rule.match)];
    if (top.found.length > 0) return true;
    return window === parent ? !isInFrames(top.rule.select) : hasMatch && location.protocol !== "about:";
  }

  private rowsAround({ rule, found, outer }: Applied): Found[] {
    return rule.record ? found : outer ? this.rowsAround(outer) : [];
  }

  private declareData({ element, applied: { rule }, row }: Found): void {
    const { registry, undos } = this;
    if (rule.scope) {
      const [label, description] = [rule.label, rule.tool ? undefined : rule.desc].map((value) =>
        readWords(value, element),
      );
      undos.push(registry.scope(element, { id: rule.scope, label, description, role: rule.role }));
    }
    if (rule.record && row) undos.push(registry.record(element, recordOf(row)));
    const value = () => (whyNotOne([element], rule.named) ? undefined : readData(rule.value, element));
    if (rule.state) undos.push(registry.keep(registry.states, { key: rule.state, value }));
  }

  private declareTool(applied: Applied): void {
    const paramRules = this.all.filter(({ outer, rule }) => outer === applied && rule.param);
    const byRow = Map.groupBy(applied.found, ({ row }) => row);
    const made: MadeTool[] = [];
    for (const twins of byRow.values()) {
      const found = twins[0] as Found;
      const one = makeTool(found, twins, paramRules, this.terms);
      // The runtime gives a tool to the record around its element.
      const element = found.row && applied.rule.anywhere ? found.row.found.element : found.element;
      if (element !== found.element) one.tool.target ??= found.element;
      for (const tool of [one.tool, ...one.steps]) this.undos.push(this.registry.tool(element, tool));
      made.push(one);
    }
    this.tools.set(applied, made);
    for (const { element, row } of this.rowsAround(applied)) {
      if (byRow.has(row)) continue;
      const available = () => "This record has no such control.";
      this.undos.push(
        this.registry.tool(element, { ...plainTool(applied, undefined, this.terms), available }),
      );
    }
  }
}
