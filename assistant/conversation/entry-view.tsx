import type { JSX } from "preact";
import type { Entry } from "../../protocol";
import { useAssistant } from "../context";
import { Icon } from "../ui/icon";
import { t } from "../words";
import { Markdown } from "./markdown";
import { QuestionCard } from "./question-card";
import { StepCard } from "./step-card";

const callerIcons = { action: "slash", recipe: "recipe", mcp: "plug", inspector: "pick" } as const;

function Request({ entry }: { entry: Entry }): JSX.Element {
  const { caller = "agent", text } = entry;
  return (
    <div class="request" data-entry="request" data-caller={caller}>
      <span class="unseen">{t.callers[caller]} </span>
      {caller !== "agent" && <Icon name={callerIcons[caller]} />}
      <p>{text}</p>
    </div>
  );
}

/** Any entry but a job, a row, a problem or a summary, which need the rest of their task. */
export function EntryView({ entry, showSite }: { entry: Entry; showSite: boolean }): JSX.Element | null {
  const { running } = useAssistant().conversation;
  if (entry.step) return <StepCard seq={entry.seq} step={entry.step} showSite={showSite} />;
  if (entry.question) return <QuestionCard seq={entry.seq} question={entry.question} />;
  if (entry.kind === "request") return <Request entry={entry} />;
  if (entry.kind !== "answer") return null;
  return (
    <div data-entry="answer" aria-busy={entry.streaming && running.value}>
      <Markdown text={entry.text ?? ""} citations={entry.citations} />
    </div>
  );
}
