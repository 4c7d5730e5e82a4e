// The part of an invoke that every kind of page shares: act, wait, and tell what came of it.
import type { Feedback } from "../../protocol/index.ts";
import { leaveFocus } from "../dom/loan.ts";
import { ruledSeverity } from "../dom/messages.ts";
import * as LIMIT from "../limits.ts";
import type { Reader } from "../registry/reader.ts";
import type { Risk } from "../registry/risk.ts";
import type { MessageRules } from "../types.ts";
import type { Invocation, Outcome } from "./call.ts";
import { compare, type Observation } from "./changes.ts";
import { News } from "./news.ts";
import { drain, type Ending, windDown } from "./settle.ts";
import { Work, type WorkOptions } from "./work.ts";

/** A page, as an action on it is observed. */
export interface Subject extends WorkOptions {
  reader: Reader;
  risk: Risk;
  messages?: MessageRules;
  before: Observation;
  /** Gives the page as it was and as it is, in forms that can be compared. */
  observe(): [before: Observation, now: Observation];
  feedback(): Feedback[];
  /** Fetches what cannot be observed at once, and says whether there was any. */
  refresh?(): Promise<boolean>;
}

export async function carryOut(
  subject: Subject,
  call: Invocation,
  act: (work: Work) => Promise<Ending>,
): Promise<Outcome> {
  const { reader, risk } = subject;
  const work = new Work(subject);
  const news = new News(subject.before);
  work.onWait = () => news.notePassing(subject.feedback());

  function report(ending: Ending): Outcome {
    const navigating = work.isNavigating || undefined;
    return compare(...subject.observe(), { ...ending, navigating }, risk, reader, news);
  }

  function tell(feedback?: Feedback[]): void {
    const activity = work.activity();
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
    const ending = await act(work);
    let outcome = report(ending);
    const settle = async () => {
      if (!(await drain(work, call))) ending.unsettled = true;
      outcome = report(ending);
      return outcome.result;
    };
    if (risk.kind > 0) await work.linger(outcome.result, call.signal, settle);
    tell();
    return !work.isNavigating && (await subject.refresh?.()) ? report(ending) : outcome;
  } catch (thrown) {
    // What it sent before it failed may still be applied.
    await drain(work, call);
    tell(news.among(subject.feedback(), true));
    throw thrown;
  } finally {
    leaveFocus();
    windDown(work);
  }
}
