// Makes the runtime's tools from a rule. A form, or several presses, is a flow whose steps are tools that no agent sees.
import { declaredBy } from "../../../runtime/adapters/markup.ts";
import { toolOf } from "../../../runtime/registry/model.ts";
import { objectSchema } from "../../../runtime/registry/schema.ts";
import type { Input, Step, ToolOptions } from "../../../runtime/types.ts";
import type { Applied, Found } from "./matching";
import { controlsOf, needsMending, whyDisplaced, whyNotOne } from "./mending";
import { isUsable, type Param, paramsOf, schemaEntry, setterOf } from "./params";
import { publicName, readWords, selectIn } from "./reading";

/** No tool of a pack can have this in its id. */
export const STEP_MARK = "#";

export interface Terms {
  /** Whether each write asks, as those of a person's own pack do. */
  asks: boolean;
  /** The input of the call that is running. */
  input(): Input | undefined;
}

export interface MadeTool {
  tool: ToolOptions;
  steps: ToolOptions[];
  /** How it no longer fits the page, if it does not. */
  cause(): string | undefined;
}

/** What a rule's attributes alone would declare. */
export function plainTool({ rule }: Applied, element: Element | undefined, { asks }: Terms): ToolOptions {
  const { tool, kind = "write", action, until, handoff, named } = rule;
  const at = element ?? document.documentElement;
  const desc = (element || typeof rule.desc === "string" ? readWords(rule.desc, at) : undefined) ?? named;
  const marks = {
    ...{ tool, kind, action, until, handoff, examples: rule.examples?.join("|") },
    desc: desc || (element && publicName(element)) || tool,
    label: rule.record || !element ? undefined : readWords(rule.label, at),
    confirm: String(rule.confirm || (asks && kind !== "read")),
  };
  const [slot = { value: "" }] = declaredBy(at, marks).tools ?? [];
  return toolOf({ slot });
}

function flowOf(
  found: Found,
  params: Param[],
  terms: Terms,
): Pick<MadeTool, "steps"> & Pick<ToolOptions, "target"> & { list(): Step[] } {
  const { tool, click = [], enter } = found.applied.rule;
  const step = (name: string, more: Partial<ToolOptions>): ToolOptions => ({
    id: tool + STEP_MARK + name,
    desc: name,
    kind: "read",
    ...more,
  });
  const setters = params.map((param) => step(param.name, { target: param.element, ...setterOf(param) }));
  const presses = click.map((control, index) =>
    step(`${STEP_MARK}${index + 1}`, {
      action: "click",
      target: () => controlsOf(control, found)[0],
      available() {
        const cause = whyNotOne(controlsOf(control, found), control.named);
        return cause && needsMending(cause);
      },
    }),
  );
  const typed = params.findLast(({ element }) => element.matches("input,textarea")) ?? params.at(-1);
  if (enter)
    presses.unshift(step(`${STEP_MARK}enter`, { action: "press", target: typed?.element ?? found.element }));
  const row = found.row && { record: "{{record}}" };
  return {
    steps: [...setters, ...presses],
    target: () =>
      click[0] && !click[0].appears ? controlsOf(click[0], found)[0] : (typed?.element ?? found.element),
    list: () => [
      ...params
        .filter(({ name }) => (terms.input()?.[name] ?? null) !== null)
        .map(({ name }) => ({ action: tool + STEP_MARK + name, args: { ...row, value: `{{${name}}}` } })),
      ...presses.map(({ id = "" }) => ({ action: id, args: row })),
    ],
  };
}

/** `twins` are all that the rule has found in the same row, or outside any. */
export function makeTool(found: Found, twins: Found[], paramRules: Applied[], terms: Terms): MadeTool {
  const { applied, element } = found;
  const { named, click = [], enter, unless } = applied.rule;
  const plain = plainTool(applied, element, terms);
  const own = enter && paramRules.length === 0 ? [{ name: "text", element, isRequired: true }] : undefined;
  const params = own ?? paramsOf(found, paramRules);
  const cause = () =>
    whyNotOne(
      twins.map((twin) => twin.element),
      named,
    ) ??
    whyDisplaced(element, applied.rule) ??
    (typeof params === "string" ? params : undefined) ??
    click
      .filter(({ appears }) => !appears)
      .map((control) => whyNotOne(controlsOf(control, found), control.named))
      .find(Boolean);
  const available = () => {
    const broken = cause();
    if (broken) return needsMending(broken);
    return unless && selectIn(document, unless).length > 0
      ? "The page is not as this action needs it. Reload the page."
      : plain.available?.();
  };
  if (typeof params === "string" || (!enter && click.length === 0 && paramRules.length === 0))
    return { tool: { ...plain, available }, steps: [], cause };

  const { steps, target, list } = flowOf(found, params, terms);
  const tool: ToolOptions = {
    ...{ ...plain, available, target, action: undefined },
    get params() {
      const usable = params.filter(isUsable);
      return usable.length > 0 ? objectSchema(usable.map(schemaEntry)) : undefined;
    },
    get steps() {
      return list();
    },
  };
  return { tool, steps, cause };
}
