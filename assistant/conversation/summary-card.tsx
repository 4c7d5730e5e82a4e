import type { ComponentChildren, JSX } from "preact";
import type { Entry, Outcome, Summary } from "../../protocol";
import { Icon, type IconName } from "../ui/icon";
import { costWords, outcomeWords } from "./evidence";

const looks: Record<Outcome, [IconName, tone: string]> = {
  done: ["check", "good"],
  answered: ["info", "plain"],
  waiting: ["hand", "accent"],
  incomplete: ["alert", "warn"],
  stopped: ["stop", "plain"],
  failed: ["close", "plain"],
};

interface Props {
  summary: Summary;
  task: Entry[];
  children?: ComponentChildren;
}

/** How a task ended by the page's evidence, whatever the model said just above it. */
export function SummaryCard({ summary, task, children }: Props): JSX.Element {
  const [icon, tone] = looks[summary.outcome];
  return (
    <div class={`summary notice tone-${tone}`} data-entry="summary" data-outcome={summary.outcome}>
      <Icon name={icon} />
      <div class="grow">
        <strong>{outcomeWords(summary, task)}</strong>
        <p class="note">{costWords(summary)}</p>
        <div class="buttons">{children}</div>
      </div>
    </div>
  );
}
