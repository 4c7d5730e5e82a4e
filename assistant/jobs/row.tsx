import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Entry, RowResult, RowStatus } from "../../protocol";
import { EntryView } from "../conversation/entry-view";
import { recordName } from "../format";
import { Icon, type IconName } from "../ui/icon";
import { Values, visible } from "../ui/values";
import { t } from "../words";
import { worded } from "../words/message";

const looks: Record<RowStatus, [IconName, tone: string]> = {
  done: ["check", "good"],
  skipped: ["next", "plain"],
  failed: ["close", "bad"],
  check: ["question", "warn"],
  "not run": ["minus", "plain"],
  "would run": ["play", "accent"],
};

export function Row({ row, steps }: { row: RowResult; steps: Entry[] }): JSX.Element {
  const [open, setOpen] = useState(false);
  const [icon, tone] = looks[row.status];
  const name = row.record
    ? recordName(row.record)
    : visible(
        Object.values(row.inputs ?? {})
          .filter(Boolean)
          .join(" · "),
      );
  return (
    <details
      class={`row-result tone-${tone}`}
      data-entry="row"
      data-status={row.status}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>
        <span class="mark">
          <Icon name={icon} />
        </span>
        <span class="grow">
          <span class="step-head">
            {!row.record && <span class="note">{t.rows.line(row.line)} </span>}
            <span class="grow clip">{name} </span>
            <span class="step-status">{t.rows.statuses[row.status]} </span>
          </span>
          {row.message && <span class="note">{visible(worded(row.message, row.phrase))}</span>}
        </span>
      </summary>
      {open && (
        <div class="stack tight">
          <Values of={row.record ? { id: row.record.id } : row.inputs} />
          {steps.map((entry) => (
            <EntryView key={entry.seq} entry={entry} showSite={false} />
          ))}
        </div>
      )}
    </details>
  );
}
