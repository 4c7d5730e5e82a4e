import type { JSX } from "preact";
import type { Entry } from "../../../protocol";
import { Icon } from "../../ui/icon";
import { ProblemNotice } from "../problem";
import { entries, running } from "../state/conversation";
import { t } from "../words";
import { Markdown } from "./markdown";
import { QuestionCard } from "./question-card";
import { StepCard } from "./step-card";
import { SummaryCard } from "./summary-card";

function Request({ entry }: { entry: Entry }): JSX.Element {
  const { caller = "agent", text } = entry;
  return (
    <div class="request" data-entry="request" data-caller={caller}>
      <span class="unseen">{t.callers[caller]} </span>
      {caller !== "agent" && <Icon name={caller === "action" ? "slash" : "recipe"} />}
      <p>{text}</p>
    </div>
  );
}

function EntryView({ entry, showSite }: { entry: Entry; showSite: boolean }): JSX.Element | null {
  if (entry.step) return <StepCard step={entry.step} showSite={showSite} />;
  if (entry.question) return <QuestionCard seq={entry.seq} question={entry.question} />;
  if (entry.kind === "request") return <Request entry={entry} />;
  if (entry.problem) {
    return (
      <div data-entry="problem">
        <ProblemNotice problem={entry.problem} />
      </div>
    );
  }
  if (entry.kind !== "answer") return null;
  return (
    <div data-entry="answer" aria-busy={entry.streaming && running.value}>
      <Markdown text={entry.text ?? ""} citations={entry.citations} />
    </div>
  );
}

/** Cuts a list before each item that `starts` a group. */
function grouped(list: Entry[], starts: (entry: Entry, index: number) => boolean): Entry[][] {
  const groups: Entry[][] = [];
  list.forEach((entry, index) => {
    if (index === 0 || starts(entry, index)) groups.push([]);
    groups.at(-1)?.push(entry);
  });
  return groups;
}

export const tasksOf = (list: Entry[]): Entry[][] => grouped(list, ({ kind }) => kind === "request");

function Task({ task, showSite }: { task: Entry[]; showSite: boolean }): JSX.Element {
  return (
    <div class="task">
      {task.map((entry) =>
        entry.summary ? (
          <SummaryCard key={entry.seq} summary={entry.summary} task={task} />
        ) : (
          <EntryView key={entry.seq} entry={entry} showSite={showSite} />
        ),
      )}
    </div>
  );
}

const isInProgress = ({ streaming, step, question }: Entry): boolean =>
  !!streaming ||
  (!!question && !question.answer) ||
  ["running", "confirming", "handoff"].includes(step?.status ?? "");

export function Transcript(): JSX.Element {
  const all = entries.value;
  const showSite = new Set(all.flatMap(({ step }) => step?.origin || [])).size > 1;
  return (
    <>
      <div class="transcript" role="log" aria-label={t.conversation}>
        {tasksOf(all).map((task) => (
          <Task key={task[0]?.seq} task={task} showSite={showSite} />
        ))}
      </div>
      {running.value && !all.slice(-2).some(isInProgress) && (
        <p class="working row muted">
          <Icon name="spinner" />
          {t.working}
        </p>
      )}
    </>
  );
}
