import { causeOf, Refusal } from "../failure.ts";
import { fold } from "../registry/fold.ts";
import { type Action, toolOf } from "../registry/model.ts";
import type { Risk } from "../registry/risk.ts";
import { schemaOf } from "../registry/schema.ts";
import { Scene } from "../surface/scene.ts";
import type { Input, Step } from "../types.ts";
import { type Call, refuseIfWithdrawn } from "./call.ts";
import { checkInput, checkReachable, lookUp } from "./checks.ts";
import { type Performed, perform } from "./perform.ts";
import { reveal } from "./reveal.ts";
import { expectation, settle } from "./settle.ts";
import { fillSlots, isOmitted, slotsOf } from "./slots.ts";
import type { Work } from "./work.ts";

/** Refuses a flow that is sure to miss a value on the way, before any of it has run. */
function checkSlots(flow: Action, steps: readonly Step[], values: Input): void {
  const params = (schemaOf(flow)?.properties ?? {}) as Input;
  for (const [index, { action, args }] of steps.entries()) {
    const lacksRow = /(^|[@:])$/.test(fillSlots(action, values) ?? "");
    const missing = slotsOf([action, args]).find(
      (name) => values[name] === undefined && (lacksRow || !Object.hasOwn(params, name)),
    );
    if (missing) throw new Refusal("INVALID_PARAMS", `Step ${index + 1} needs a value for "${missing}".`);
  }
}

/** Whether a step would put into a field only what the caller left out. */
function isLeftOut({ args }: Step, action: Action, values: Input): boolean {
  return !toolOf(action).run && isOmitted(args?.text ?? args?.value, values);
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
  if (isLeftOut(step, found, values)) return {};
  const input = checkInput(found, args, scene);
  await reveal(address, call, true);
  const action = checkReachable(address, approved, new Scene(call.registry));
  refuseIfWithdrawn(call);
  const ending = await settle(perform(action, input, call, work), action, input, call, work);
  if (step.expect) await expectation(() => current().expect, values, call, work);
  // The next step would save whatever the field holds.
  else if (Object.keys(input).length > 0 && ending.readBack?.()?.holds === false)
    throw new Error("The field does not hold what was asked.");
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
  checkSlots(action, steps, values);
  // Once the first step has run, the action has started, and only a cancel stops it.
  const started = { ...call, expiresAt: undefined };
  return (async () => {
    let performed: Performed = {};
    for (const [done, step] of steps.entries()) {
      try {
        if (work.isNavigating) throw new Error("The page is leaving.");
        const current = () => toolOf(action).steps?.[done] ?? step;
        const { data, readBack, unsettled } = await runStep(
          current,
          values,
          risk,
          done > 0 ? started : call,
          work,
        );
        performed = { data, readBack, unsettled: unsettled || performed.unsettled };
      } catch (thrown) {
        const where = `Step ${done + 1} of ${steps.length} (${step.action}) failed, after ${done} had run`;
        throw new Refusal("STEP_FAILED", `${where}: ${causeOf(thrown)}`);
      }
    }
    return performed;
  })();
}
