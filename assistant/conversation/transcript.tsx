import type { JSX } from "preact";
import type { Entry } from "../../protocol";
import { useAssistant } from "../context";
import { JobCard } from "../jobs/card";
import { useShellParts } from "../shell";
import { Icon } from "../ui/icon";
import { t } from "../words";
import { EntryView } from "./entry-view";
import { partsOf, type Run, tasksOf } from "./groups";
import { TaskProblem } from "./remedies";
import { isPassing } from "./step-card";
import { SummaryCard } from "./summary-card";

function Task({ task, showSite }: { task: Entry[]; showSite: boolean }): JSX.Element {
  const { TaskButtons } = useShellParts();
  const { running } = useAssistant().conversation;
  const isRunning = running.value && !task.at(-1)?.summary;
  const job = task.findLast((entry) => entry.job);
  const isInJob = (seq: number): boolean => isRunning && !!job && !job.job?.counts && seq > job.seq;
  const view = (part: Entry | Run): JSX.Element | null => {
    if ("rows" in part) return <JobCard key={part.opening?.seq} run={part} isRunning={isRunning} />;
    const { seq, summary, problem, step } = part;
    // The step of a row would only flash by, unless it waits for the person.
    if (isInJob(seq) && step && !["handoff", "confirming"].includes(step.status)) return null;
    if (problem) return <TaskProblem key={seq} problem={problem} task={task} />;
    if (!summary) return <EntryView key={seq} entry={part} showSite={showSite} />;
    const hasWorked = summary.outcome === "done" || (summary.outcome === "waiting" && summary.writes > 0);
    return (
      <SummaryCard key={seq} summary={summary} task={task}>
        {hasWorked && !job && TaskButtons && <TaskButtons task={task} seq={seq} />}
      </SummaryCard>
    );
  };
  return <div class="task">{partsOf(task).map(view)}</div>;
}

const isInProgress = ({ streaming, step, question }: Entry): boolean =>
  !!streaming || (!!question && !question.answer) || (!!step && isPassing(step));

export function Transcript(): JSX.Element {
  const { entries, running } = useAssistant().conversation;
  const all = entries.value;
  const isJobRunning = all.some(
    ({ job, seq }) => job && !job.counts && seq > (all.findLast(({ summary }) => summary)?.seq ?? 0),
  );
  const showSite =
    new Set(all.flatMap(({ step }) => (step?.tab ? `${step.origin} ${step.tab}` : []))).size > 1;
  return (
    <>
      <div class="transcript" role="log" aria-label={t.conversation}>
        {tasksOf(all).map((task) => (
          <Task key={task[0]?.seq} task={task} showSite={showSite} />
        ))}
      </div>
      {running.value && !isJobRunning && !all.slice(-2).some(isInProgress) && (
        <p class="working row muted">
          <Icon name="spinner" />
          {t.working}
        </p>
      )}
    </>
  );
}
