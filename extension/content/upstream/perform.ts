// Doing an action with the page's own binding: by its `run`, by the person's hand, or step by step.
import { aborted, within } from "../../../runtime/dom/time";
import { type Invocation, refuseIfWithdrawn } from "../../../runtime/executor/call";
import { checkAgainst } from "../../../runtime/executor/checks";
import type { Performed } from "../../../runtime/executor/perform";
import { comesTrue, drain, type Ending } from "../../../runtime/executor/settle";
import type { Work } from "../../../runtime/executor/work";
import { causeOf, Refusal } from "../../../runtime/failure";
import * as LIMIT from "../../../runtime/limits";
import type { Risk } from "../../../runtime/registry/risk";
import type { Expectation, Input } from "../../../runtime/types";
import { checkReachable, reveal } from "./checks";
import { handOff, readHandoff } from "./handoff";
import type { Binding, FlowStep, PageRegistry } from "./interface";
import type { Member } from "./listing";
import { checkSlots, coerce, fillStep } from "./steps";

const MOST_NESTED_FLOWS = 5;

/** One approved invoke, as it runs. */
export interface Run {
  page: PageRegistry;
  call: Invocation;
  approved: Risk;
  work: Work;
  /** How many flows enclose the action. */
  depth: number;
}

async function runOwn(binding: Binding, input: Input, { call, work }: Run): Promise<Performed> {
  if (!binding.run) throw new Refusal("ACTION_UNAVAILABLE", "The page gives no way to run it.");
  let performed: Performed = { unsettled: true };
  const running = work.own(async () => {
    const data = await binding.run?.(input);
    // What the page does next, such as rendering the outcome, is still this action's work.
    work.own(() => {});
    performed = { data };
  });
  await within(LIMIT.RUN_MS, running, work.leaving, aborted(call.signal)).catch((thrown: unknown) => {
    throw new Refusal("EXECUTION_FAILED", causeOf(thrown));
  });
  return performed;
}

async function runStep(step: FlowStep, values: Input, run: Run): Promise<Performed> {
  if (run.work.isNavigating) throw new Error("The page is leaving.");
  const [id, filled] = fillStep(step, values);
  await reveal(id, run.page);
  const [member, binding] = checkReachable(id, run.approved, run.page);
  const input = coerce(member.params, filled) as Input;
  checkAgainst(member.params ?? {}, input);
  refuseIfWithdrawn(run.call);
  return perform(member, binding, input, run, step.expect);
}

async function runSteps(steps: readonly FlowStep[], values: Input, outer: Run): Promise<Performed> {
  if (outer.depth >= MOST_NESTED_FLOWS) throw new Refusal("LOOP_DETECTED", "Its steps are nested too deep.");
  checkSlots(steps, values);
  // The action has started, so only a cancel stops it.
  const run = { ...outer, depth: outer.depth + 1, call: { ...outer.call, expiresAt: undefined } };
  let performed: Performed = {};
  for (const [done, step] of steps.entries()) {
    try {
      const { data, unsettled } = await runStep(step, values, run);
      performed = { data, unsettled: unsettled || performed.unsettled };
    } catch (thrown) {
      if (step.optional && !run.call.signal.aborted) continue;
      const where = `Step ${done + 1} of ${steps.length} (${step.action}) failed, after ${done} had run`;
      throw new Refusal("STEP_FAILED", `${where}: ${causeOf(thrown)}`);
    }
  }
  return performed;
}

async function awaitExpectation(
  expect: Expectation,
  input: Input,
  { page, call, work }: Run,
  byPerson: boolean,
): Promise<void> {
  const { met } = await comesTrue(() => expect, LIMIT.EXPECT_MS, input, call, work);
  if (met || work.isNavigating) return;
  const shown = page.snapshot().feedback?.find(({ severity }) => severity === "error");
  const [wanted, detail] = [
    expect.desc ?? "what the page expected",
    shown ? ` The page says: ${shown.message}` : "",
  ];
  if (byPerson)
    throw new Refusal(
      "HANDOFF_FAILED",
      `The person has finished, but this did not follow: ${wanted}.${detail}`,
    );
  throw new Refusal("EXPECTATION_FAILED", `The action ran, but this did not follow: ${wanted}.${detail}`);
}

/** Does an action once, and waits for its `expect` and for the work that it started. */
export async function perform(
  member: Member,
  binding: Binding,
  input: Input,
  run: Run,
  stepExpect?: Expectation,
): Promise<Ending> {
  const handoff = readHandoff(binding.handoff ?? member.handoff, member.description);
  const expect = stepExpect ?? handoff?.expect ?? binding.expect;
  binding.presence?.(handoff ? "waiting" : "acting");
  try {
    let performed: Performed = {};
    if (handoff) await handOff({ ...handoff, expect }, input, run.call.signal, run.work.leaving);
    else
      performed = await (binding.steps?.length
        ? runSteps(binding.steps, input, run)
        : runOwn(binding, input, run));
    const { data, unsettled } = performed;
    if (expect) await awaitExpectation(expect, input, run, Boolean(handoff));
    const isDrained = await drain(run.work, run.call);
    if (run.work.isNavigating) return { data, navigating: true };
    return {
      data,
      unsettled: unsettled || !isDrained || undefined,
      expect: expect && { description: expect.desc, met: true },
      confirmed: Boolean(expect ?? handoff),
    };
  } finally {
    binding.presence?.("idle");
  }
}
