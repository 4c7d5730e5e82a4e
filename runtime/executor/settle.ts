import { popupsAtRest } from "../dom/motion.ts";
import { aborted, frame, within } from "../dom/time.ts";
import { causeOf, Refusal } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import { type Action, toolOf } from "../registry/model.ts";
import { readFeedback } from "../surface/feedback.ts";
import { Scene } from "../surface/scene.ts";
import type { Expectation, Input } from "../types.ts";
import type { Call, Invocation } from "./call.ts";
import type { Performed } from "./perform.ts";
import type { Work } from "./work.ts";

const POLL_MS = 30;

export interface Ending extends Performed {
  navigating?: boolean;
  expect?: { description?: string; met: true };
  /** The person did the action, or the page's own check confirmed it. */
  confirmed?: boolean;
}

/** While work goes on, the page is looked at this often, for messages that come and go. */
const GLANCE_MS = 100;

/** Waits until the work that an action started is done and rendered. False means that it gave up. */
export async function drain(work: Work, { signal }: Pick<Invocation, "signal">): Promise<boolean> {
  const { tracer } = work;
  const deadline = work.now() + work.settleMs;
  const stops = [work.leaving, aborted(signal)];
  for (;;) {
    const turns = tracer.turns;
    await Promise.race([frame(work.isUnseen), work.leaving]);
    if (tracer.isIdle && tracer.turns === turns) await popupsAtRest(() => tracer.enter());
    if (tracer.turns === turns) tracer.rendered();
    if (work.isNavigating || (tracer.isIdle && tracer.turns === turns)) return true;
    const left = deadline - work.now();
    if (left <= 0 || signal.aborted) return tracer.isIdle;
    work.onWait?.();
    await within(Math.min(left, GLANCE_MS), tracer.idle(), ...stops);
  }
}

/** What the last action left running. The next one waits for it, or would report its effects as its own. */
export let leftover: Promise<void> | undefined;

/** Stops following an action's work, once that is over or has had as long again to finish. */
export function windDown({ tracer, settleMs }: Work): void {
  leftover = (async () => {
    const deadline = performance.now() + settleMs;
    while (!tracer.isIdle && performance.now() < deadline) {
      await within(deadline - performance.now(), tracer.idle());
      await frame();
      tracer.rendered();
    }
    tracer.stop();
  })();
}

/** Gives an expectation afresh: after each render, a React component's check is a new closure. */
export type Expected = () => Expectation | undefined;

/** Polls a page's check. One that throws counts as not yet true, and `cause` has its last error. */
export async function comesTrue(
  expected: Expected,
  usualMs: number,
  input: Input,
  call: Invocation,
  work: Work,
): Promise<{ met: boolean; cause?: string }> {
  const deadline = performance.now() + (expected()?.timeout ?? usualMs);
  const stops = [work.leaving, aborted(call.signal)];
  for (;;) {
    let met = false;
    let cause: string | undefined;
    const checking = (async () => {
      // An expectation that a render has taken away waits for nothing more.
      const expect = expected();
      met = !expect || Boolean(await expect.check(input));
    })().catch((thrown) => {
      cause = causeOf(thrown);
    });
    await within(deadline - performance.now(), checking, ...stops);
    const isOver = performance.now() >= deadline || call.signal.aborted || work.isNavigating;
    if (met || isOver) return { met, cause };
    await within(POLL_MS, ...stops);
    work.tracer.rendered();
  }
}

export async function expectation(expected: Expected, input: Input, call: Call, work: Work): Promise<void> {
  const { met, cause } = await comesTrue(expected, LIMIT.EXPECT_MS, input, call, work);
  if (met || work.isNavigating) return;
  const [shown] = readFeedback(new Scene(call.registry)).filter(({ severity }) => severity === "error");
  const detail = cause ? ` Reading it threw: ${cause}` : shown ? ` The page says: ${shown.message}` : "";
  const wanted = expected()?.desc ?? "what the page expected";
  throw new Refusal("EXPECTATION_FAILED", `The action ran, but this did not follow: ${wanted}.${detail}`);
}

/** Waits for an action, for the work that it started, and for its `expect`. */
export async function settle(
  running: Promise<Performed>,
  action: Action,
  input: Input,
  call: Call,
  work: Work,
): Promise<Ending> {
  const { expect, handoff } = toolOf(action);
  const { data, unsettled, readBack } = await running;
  if (expect && !handoff) await expectation(() => toolOf(action).expect, input, call, work);
  const isDrained = await drain(work, call);
  if (work.isNavigating) return { data, navigating: true };
  return {
    data,
    readBack,
    unsettled: unsettled || !isDrained || undefined,
    expect: expect && { description: expect.desc, met: true },
    confirmed: Boolean(expect ?? handoff),
  };
}
