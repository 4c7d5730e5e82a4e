import type { JSX } from "preact";
import type { Entry } from "../../protocol";
import { useAssistant } from "../context";
import { SmallButton } from "../parts/items";
import { ReplayButtons } from "../recipes/replay-buttons";
import { Icon } from "../ui/icon";
import { t } from "../words";
import { EntryView } from "./entry-view";
import { partsOf, tasksOf } from "./groups";
import { TaskProblem } from "./remedies";
import { RowResults } from "./row-results";
import { isPassing } from "./step-card";
import { SummaryCard } from "./summary-card";

function Task({ task, showSite }: { task: Entry[]; showSite: boolean }): JSX.Element {
  const { openScreen } = useAssistant().screens;
  const { whyOff } = useAssistant().settings;
  const { conversationId } = useAssistant().conversation;
  const { opening, rows, rest } = partsOf(task);
  const [request] = opening;
  const view = (entry: Entry): JSX.Element => {
    const { seq, summary, problem } = entry;
    if (problem) return <TaskProblem key={seq} problem={problem} task={task} />;
    if (!summary) return <EntryView key={seq} entry={entry} showSite={showSite} />;
    const save = (): void =>
      openScreen({ name: "saveRecipe", task: { conversation: conversationId.value, seq } });
    return (
      <SummaryCard key={seq} summary={summary} task={task}>
        {request?.caller === "recipe" ? (
          <ReplayButtons request={request.seq} />
        ) : (
          (summary.outcome === "done" || (summary.outcome === "waiting" && summary.writes > 0)) &&
          !whyOff("allowRecipes") && (
            <SmallButton icon="recipe" onClick={save}>
              {t.recipes.saveAs}
            </SmallButton>
          )
        )}
      </SummaryCard>
    );
  };
  return (
    <div class="task">
      {opening.map(view)}
      <RowResults rows={rows} />
      {rest.map(view)}
    </div>
  );
}

const isInProgress = ({ streaming, step, question }: Entry): boolean =>
  !!streaming || (!!question && !question.answer) || (!!step && isPassing(step));

export function Transcript(): JSX.Element {
  const { entries, running } = useAssistant().conversation;
  const all = entries.value;
  const showSite =
    new Set(all.flatMap(({ step }) => (step?.tab ? `${step.origin} ${step.tab}` : []))).size > 1;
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
