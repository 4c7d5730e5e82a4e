import type { JSX } from "preact";
import type { Change, ChangeKind, Step, StepStatus } from "../../protocol";
import { useAssistant } from "../context";
import { actionName, packName, recordName, siteName } from "../format";
import { ResultTable } from "../jobs/table";
import { Icon, type IconName } from "../ui/icon";
import { Values, valueText, visible } from "../ui/values";
import { t } from "../words";
import { worded } from "../words/message";
import { changeWords, tellingChanges } from "./evidence";

const looks: Record<StepStatus, [IconName, tone: string]> = {
  running: ["spinner", "accent"],
  confirming: ["hand", "accent"],
  handoff: ["hand", "accent"],
  done: ["check", "good"],
  opened: ["next", "accent"],
  unchanged: ["equal", "warn"],
  failed: ["close", "bad"],
  refused: ["ban", "plain"],
  unknown: ["question", "warn"],
};

export const isPassing = ({ status }: Step): boolean => ["running", "confirming", "handoff"].includes(status);

const changeIcons: Record<ChangeKind, IconName> = {
  added: "plus",
  removed: "minus",
  updated: "pencil",
  control: "pencil",
  state: "settings",
  feedback: "info",
  page: "next",
  scrolled: "scroll",
  actions: "slash",
  entered: "scroll",
  left: "scroll",
  request: "globe",
  dialog: "info",
  prompt: "info",
  download: "download",
  tab: "next",
};

function Evidence({ change }: { change: Change }): JSX.Element {
  const { subject, values } = changeWords(change);
  return (
    <li data-change={change.kind}>
      <Icon name={changeIcons[change.kind]} />
      <span>
        {subject} {values && <span class="change-values">{values}</span>}
      </span>
    </li>
  );
}

export function StepCard({
  seq,
  step,
  showSite,
}: {
  seq?: number;
  step: Step;
  showSite: boolean;
}): JSX.Element {
  const { originsOf, placeOf, isClosed } = useAssistant().tabs;
  const { lost } = useAssistant().conversation;
  const status = lost.value && isPassing(step) ? "unknown" : step.status;
  const [icon, tone] = looks[status];
  // The page's own warning says it better.
  const advice = status === "unchanged" && step.message ? undefined : t.step.advice[status];
  const name = actionName(step);
  const row = step.record && recordName(step.record);
  const isThere = originsOf(step.tab).includes(step.origin);
  const where = [
    showSite && siteName(step.origin),
    isThere ? placeOf(step.tab) : showSite && isClosed(step.tab) && t.tabs.closed,
  ];
  const context = [row && !name.includes(row) && row, ...where, step.pack && packName(step.pack)].filter(
    Boolean,
  );
  return (
    <div class={`step card tone-${tone}`} data-entry="step" data-status={status}>
      <span class="mark">
        <Icon name={icon} />
      </span>
      <div class="grow stack tight">
        <div>
          <div class="step-head">
            <strong class="grow">{name}</strong>
            <span class="step-status">{t.step.statuses[status]}</span>
          </div>
          {context.length > 0 && <p class="muted">{context.join(" · ")}</p>}
        </div>
        {step.table && seq ? <ResultTable table={step.table} seq={seq} /> : <Values of={step.input} />}
        {step.message && <p class="step-message">{visible(worded(step.message, step.phrase))}</p>}
        {advice && <p class="step-advice">{advice}</p>}
        {!!step.changes?.length && (
          <ul class="changes" aria-label={t.step.evidence}>
            {tellingChanges(step).map((change) => (
              <Evidence key={JSON.stringify(change)} change={change} />
            ))}
            {!!step.changesOmitted && <li class="muted">{t.step.moreChanges(step.changesOmitted)}</li>}
          </ul>
        )}
        {step.data !== undefined && (
          <details class="note">
            <summary>{t.step.result}</summary>
            <pre>
              {typeof step.data === "string" ? valueText(step.data) : JSON.stringify(step.data, null, 2)}
            </pre>
          </details>
        )}
      </div>
    </div>
  );
}
