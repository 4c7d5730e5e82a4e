import type { JSX } from "preact";
import type { Entry, Problem } from "../../protocol";
import { hasCode } from "../../protocol/problem";
import { useAssistant } from "../context";
import { SmallButton } from "../parts/items";
import { Alert, ProblemNotice } from "../parts/problem";
import { useShellParts } from "../shell";
import { t } from "../words";

const isAboutModel = ({ code }: Problem): boolean => /^(no_model$|model_|key_|local_)/.test(code);

/** Sends a task again. One that has changed something is told to go on, so that it does nothing twice. */
function RetryButton({ task }: { task: Entry[] }): JSX.Element {
  const { focusComposer } = useAssistant().focus;
  const { sendTask } = useAssistant().runs;
  const hasActed = task.some(({ step }) => step && step.effect !== "read");
  const retry = (): void => {
    focusComposer();
    void sendTask(hasActed ? t.goOnRequest : (task[0]?.text ?? ""));
  };
  return <SmallButton onClick={retry}>{hasActed ? t.goOn : t.retry}</SmallButton>;
}

/** What ended a task. */
export function TaskProblem({ problem, task }: { problem: Problem; task: Entry[] }): JSX.Element | null {
  const { entries } = useAssistant().conversation;
  const { ModelButton } = useShellParts();
  const { busy } = useAssistant().runs;
  // The answer "End here" stands just above, and says all.
  if (hasCode(problem, "step_budget")) return null;
  const isLatest = task.at(-1) === entries.value.at(-1) && !busy.value;
  return (
    <div data-entry="problem">
      <ProblemNotice problem={problem} tone={hasCode(problem, "site_not_allowed") ? "plain" : "bad"}>
        {isAboutModel(problem) && (
          <div class="buttons">
            {isLatest && <RetryButton task={task} />}
            {ModelButton && <ModelButton problem={problem} />}
          </div>
        )}
      </ProblemNotice>
    </div>
  );
}

/** The problem above the composer, with a button for its remedy where the panel has one. */
export function Trouble(): JSX.Element | null {
  const { report, trouble } = useAssistant();
  const { focusComposer } = useAssistant().focus;
  const { reconnect, lost } = useAssistant().conversation;
  const { ModelButton } = useShellParts();
  const problem = trouble.value;
  if (!problem) return null;
  const dismiss = (): void => {
    trouble.value = undefined;
    focusComposer();
  };
  const retry = (): void => {
    focusComposer();
    reconnect().catch(report);
  };
  return (
    <Alert problem={problem} onDismiss={dismiss}>
      {isAboutModel(problem) && ModelButton && (
        <div class="buttons">
          <ModelButton problem={problem} />
        </div>
      )}
      {(problem.code.startsWith("host_") || lost.value) && (
        <div class="buttons">
          <SmallButton onClick={retry}>{t.reconnect}</SmallButton>
        </div>
      )}
    </Alert>
  );
}
