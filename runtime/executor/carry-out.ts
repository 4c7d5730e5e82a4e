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
  /** The state, and the fields of the action's own record. It is read often, and must be quick. */
  values(): { state: object; fields?: object };
}

const stateName = (key: string) => `state ${key}`;
const fieldName = (key: string) => `field ${key}`;

function valuesOf(subject: Subject): Values {
  const { state, fields = {} } = subject.values();
  const named = (object: object, name: typeof stateName) =>
    Object.entries(object).map(([key, value]) => [name(key), JSON.stringify(value)] as const);
  return new Map([...named(state, stateName), ...named(fields, fieldName)]);
}

/** Whether anything came of an action, apart from the values that may change by themselves. */
function hasEffect({ result }: Outcome, { writes, reads: _, scrolled: __, ...others }: Activity): boolean {
  const { records, page, feedback, controls, actions, scrolled } = result.changed ?? {};
  const elsewhere = records?.updated.filter(({ id }) => !result.action.id.endsWith(`@${id}`));
  const rows = records && [records.added, records.removed, elsewhere].flat().length > 0;
  const facts = [rows, page, feedback, controls, actions, scrolled, result.control, result.returned];
  const hasWritten = writes?.some(({ doubtful }) => !doubtful);
  return [...facts, result.expect, hasWritten, ...Object.values(others)].some(Boolean);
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
    let outcome = !activity.dialog && work.awaitSlowTimers() ? await settleAgain() : first;
    if (hasEffect(outcome, activity)) return outcome;
    const isQuiet = !outcome.result.changed?.observed;
    if (isQuiet) {
      await work.awaitWrite(call.signal);
      outcome = await settleAgain();
    }
    const suspects = hasEffect(outcome, activity) ? [] : restlessness.suspects();
    if (suspects.length === 0) return outcome;
    await restlessness.test(suspects, stops);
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
