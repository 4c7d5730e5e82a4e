// The part of an invoke that every kind of page shares: act, wait, and tell what came of it.
import type { Activity, Feedback } from "../../protocol/index.ts";
import { ruledSeverity } from "../dom/messages.ts";
import { aborted } from "../dom/time.ts";
import * as LIMIT from "../limits.ts";
import type { Reader } from "../registry/reader.ts";
import type { Risk } from "../registry/risk.ts";
import type { MessageRules } from "../types.ts";
import type { Invocation, Outcome } from "./call.ts";
import { compare, type Observation } from "./changes.ts";
import { News } from "./news.ts";
import { Restlessness, type Values } from "./restless.ts";
import { drain, type Ending, windDown } from "./settle.ts";
import { Work, type WorkOptions } from "./work.ts";

/** A page, as an action on it is observed. */
export interface Subject extends WorkOptions {
  reader: Reader;
  risk: Risk;
  messages?: MessageRules;
  /** Kept from one action to the next. */
  restless: Map<string, boolean>;
  before: Observation;
  /** Gives the page as it was and as it is, in forms that can be compared. */
  observe(): [before: Observation, now: Observation];
  feedback(): Feedback[];
  /** The state, and the fields of the action's own record or else of the first ones. It is read often, and must be quick. */
  values(): { state: object; fields?: Record<string, unknown>[] };
}

const stateName = (key: string) => `state ${key}`;
const fieldName = (key: string) => `field ${key}`;

function valuesOf(subject: Subject): Values {
  const { state, fields = [] } = subject.values();
  const values: Values = new Map(
    Object.entries(state).map(([key, value]) => [stateName(key), JSON.stringify(value)]),
  );
  for (const [key, value] of fields.flatMap(Object.entries))
    values.set(fieldName(key), `${values.get(fieldName(key))} ${JSON.stringify(value)}`);
  return values;
}

/** Whether an action has a clear answer, apart from the values that may change by themselves. */
function isAnswered({ result }: Outcome, activity: Activity): boolean {
  const { records, page, feedback, controls } = result.changed ?? {};
  const { writes, dialog, tab, prompts, downloads, departure } = activity;
  return [
    result.control ?? result.returned ?? result.expect,
    page ?? controls,
    records?.added[0] ?? records?.removed[0],
    feedback?.some(({ severity }) => severity === "error"),
    writes?.some(({ doubtful }) => !doubtful),
    dialog === "opened",
    tab ?? prompts ?? downloads ?? departure,
  ].some(Boolean);
}

export async function carryOut(
  subject: Subject,
  call: Invocation,
  act: (work: Work) => Promise<Ending>,
): Promise<Outcome> {
  const { reader, risk } = subject;
  const work = new Work(subject);
  const news = new News(subject.before);
  const restlessness = new Restlessness(() => valuesOf(subject), subject.restless, work);
  const stops = [work.leaving, aborted(call.signal)];
  work.onWait = () => news.notePassing(subject.feedback());
  let ending: Ending;
  let activity: Activity;

  function report(): Outcome {
    const [before, now] = subject.observe();
    activity = work.activity();
    return compare(before, now, { ...ending, navigating: work.isNavigating || undefined }, risk, reader, {
      news,
      isRestlessState: (key) => restlessness.isRestless(stateName(key)),
      isRestlessField: (key) => restlessness.isRestless(fieldName(key)),
    });
  }

  async function settleAgain(): Promise<Outcome> {
    if (!(await drain(work, call))) ending.unsettled = true;
    return report();
  }

  /** "Nothing was sent" invites a repeat, so a write that has sent nothing yet is given longer. */
  async function makeSure(first: Outcome): Promise<Outcome> {
    let outcome = activity.dialog !== "opened" && work.awaitSlowTimers() ? await settleAgain() : first;
    if (isAnswered(outcome, activity)) return outcome;
    const { state, records } = outcome.result.changed ?? {};
    const isQuiet = !state && !records;
    if (isQuiet) {
      await work.awaitWrite(call.signal);
      outcome = await settleAgain();
    }
    const suspects = isAnswered(outcome, activity) ? [] : restlessness.suspects();
    if (suspects.length === 0) return outcome;
    // What changed only after the action's work had ended may be its doing, or a slow clock's.
    if (await restlessness.test(suspects, isQuiet, stops)) ending.unsettled = true;
    return settleAgain();
  }

  function tell(feedback?: Feedback[]): void {
    const prompts = activity.prompts?.map(({ message, ...prompt }) => ({
      ...prompt,
      message: reader.optional(message, LIMIT.DESCRIPTION),
      severity:
        prompt.kind === "alert"
          ? reader.attempt("messages", () => ruledSeverity(subject.messages ?? {}, message ?? ""))
          : undefined,
    }));
    call.tell({ ...activity, prompts, feedback: feedback?.length ? feedback : undefined });
  }

  try {
    ending = await act(work);
    let outcome = report();
    const isOver = work.witness?.hasWritten || work.isNavigating || ending.unsettled || call.signal.aborted;
    if (risk.kind > 0 && !isOver) outcome = await makeSure(outcome);
    tell();
    return outcome;
  } catch (thrown) {
    // What it sent before it failed may still be applied.
    await drain(work, call);
    activity = work.activity();
    tell(news.among(subject.feedback(), true));
    throw thrown;
  } finally {
    windDown(work);
  }
}
