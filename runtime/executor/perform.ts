import { FORM } from "../dom/controls.ts";
import { performGesture, type ReadBack } from "../dom/gestures.ts";
import { flash, pointOut } from "../dom/highlight.ts";
import { endLoan } from "../dom/loan.ts";
import { faceOf } from "../dom/sight.ts";
import { aborted, within } from "../dom/time.ts";
import { causeOf, Refusal } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import { handoffOf } from "../registry/handoff.ts";
import { type Action, toolOf } from "../registry/model.ts";
import { targetOf } from "../registry/target.ts";
import type { Input } from "../types.ts";
import type { Call } from "./call.ts";
import { handsFor } from "./hands.ts";
import { comesTrue } from "./settle.ts";
import type { Work } from "./work.ts";

export interface Performed {
  data?: unknown;
  readBack?: ReadBack;
  /** The page's `run` had not finished when the wait for it ended. */
  unsettled?: boolean;
}

/** Does the action, once. */
export async function perform(action: Action, input: Input, call: Call, work: Work): Promise<Performed> {
  const tool = toolOf(action);
  const target = targetOf(action);
  if (handoffOf(action)) return handOff(action, target, input, call, work);
  if (target) flash(faceOf(target));
  try {
    let performed: Performed = { unsettled: true };
    const running = work.own(async () => {
      const outcome = tool.run
        ? { data: await tool.run(input) }
        : {
            readBack: await performGesture(
              target as Element,
              tool.action,
              input,
              handsFor(action, call, work),
            ),
          };
      // What the page does next, such as rendering the outcome, is still this action's work.
      work.own(() => {});
      performed = outcome;
    });
    await within(LIMIT.RUN_MS, running, work.leaving, aborted(call.signal));
    return performed;
  } catch (thrown) {
    throw thrown instanceof Refusal ? thrown : new Refusal("EXECUTION_FAILED", causeOf(thrown));
  }
}

/** Points out the step to the person, and waits until they have done it. */
async function handOff(
  action: Action,
  target: Element | null | undefined,
  input: Input,
  call: Call,
  work: Work,
): Promise<Performed> {
  endLoan();
  const highlight = target && pointOut(faceOf(target));
  // The upload that follows a chosen file is the action's own.
  const { reason, expect } = handoffOf(action, () => work.own(() => {})) ?? {};
  const isUpload = !toolOf(action).handoff;
  const { met, cause } = await comesTrue(
    () => (isUpload ? expect : toolOf(action).handoff?.expect),
    LIMIT.HANDOFF_MS,
    input,
    call,
    work,
  );
  highlight?.cancel();
  if (met && isUpload) return { readBack: () => ({ holds: true, inForm: Boolean(target?.closest(FORM)) }) };
  if (met || work.isNavigating) return {};
  if (cause) throw new Refusal("HANDOFF_FAILED", `Reading it threw: ${cause}`);
  const code = call.signal.aborted ? "HANDOFF_CANCELLED" : "HANDOFF_TIMEOUT";
  throw new Refusal(code, `The person has not done it: ${reason}`);
}
