import { causeOf, Refusal } from "../failure.ts";
import { fold } from "../registry/fold.ts";
import { type Action, toolOf } from "../registry/model.ts";
import type { Risk } from "../registry/risk.ts";
import { mapTexts } from "../registry/sensitive.ts";
import { Scene } from "../surface/scene.ts";
import type { Input, Step } from "../types.ts";
import { type Call, refuseIfWithdrawn } from "./call.ts";
import { checkInput, checkReachable, lookUp } from "./checks.ts";
import { type Performed, perform } from "./perform.ts";
import { reveal } from "./reveal.ts";
import { expectation, settle } from "./settle.ts";
import type { Work } from "./work.ts";

const SLOT = /\{\{\s*([\w-]+)\s*\}\}/g;

/** Fills `{{param}}` slots. A text that is one slot alone takes the value with its type. */
export function fillSlots<T>(template: T, values: Input): T {
  return mapTexts(template, (text) => {
    const [slot, name = ""] = [...text.matchAll(SLOT)][0] ?? [];
    return slot === text ? values[name] : text.replace(SLOT, (_, other) => values[other] ?? "");
  });
}

/** Takes one step through the same checks as an invoke, within the risk that was approved for them all. */
async function runStep(
  current: () => Step,
  values: Input,
  approved: Risk,
  call: Call,
  work: Work,
): Promise<Performed> {
  const step = current();
  const scene = new Scene(call.registry, true);
  const id = String(fillSlots(step.action, values));
  const { record, ...args } = fillSlots(step.args ?? {}, values);
  const address = fold(id, record === undefined ? undefined : String(record), (row) =>
    scene.catalog.rowById.has(row),
  );
  const found = lookUp(address, scene);
  if (!found) throw new Refusal("ACTION_NOT_FOUND", `There is no action "${id}".`);
  if (toolOf(found).steps) throw new Refusal("LOOP_DETECTED", "A step cannot have steps of its own.");
  const input = checkInput(found, args, scene);
  await reveal(address, call, true);
  const action = checkReachable(address, approved, new Scene(call.registry));
  refuseIfWithdrawn(call);
  const ending = await settle(perform(action, input, call, work), action, input, call, work);
  if (step.expect) await expectation(() => current().expect, values, call, work);
  return ending;
}

/** Runs a multi-step action, or gives nothing if the action has no steps. */
export function runSteps(
  action: Action,
  input: Input,
  risk: Risk,
  call: Call,
  work: Work,
): Promise<Performed> | undefined {
  const { steps } = toolOf(action);
  if (!steps) return undefined;
  const values = { record: action.row?.id, ...input };
  // Once the first step has run, the action has started, and only a cancel stops it.
  const started = { ...call, expiresAt: undefined };
  return (async () => {
    let performed: Performed = {};
    for (const [done, step] of steps.entries()) {
      try {
        if (work.isNavigating) throw new Error("The page is leaving.");
        const current = () => toolOf(action).steps?.[done] ?? step;
        const { data, unsettled } = await runStep(current, values, risk, done > 0 ? started : call, work);
        performed = { data, unsettled: unsettled || performed.unsettled };
      } catch (thrown) {
        const where = `Step ${done + 1} of ${steps.length} (${step.action}) failed, after ${done} had run`;
        throw new Refusal("STEP_FAILED", `${where}: ${causeOf(thrown)}`);
      }
    }
    return performed;
  })();
}
