import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Entry, RowResult, RowStatus } from "../../protocol";
import { formatNumber } from "../format";
import { Icon, type IconName } from "../ui/icon";
import { Values, visible } from "../ui/values";
import { t } from "../words";
import { worded } from "../words/message";
import { EntryView } from "./entry-view";

const RECENT_ROWS = 20;

const looks: Record<RowStatus, [IconName, tone: string]> = {
  done: ["check", "good"],
  skipped: ["next", "plain"],
  failed: ["close", "bad"],
  check: ["question", "warn"],
};

function Row({ row, steps }: { row: RowResult; steps: Entry[] }): JSX.Element {
  const [open, setOpen] = useState(false);
  const [icon, tone] = looks[row.status];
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
            <span class="note">{t.rows.line(row.line)} </span>
            <span class="grow clip">{visible(Object.values(row.inputs ?? {}).join(" · "))} </span>
            <span class="step-status">{t.rows.statuses[row.status]} </span>
          </span>
          {row.message && <span class="note">{visible(worded(row.message, row.phrase))}</span>}
        </span>
      </summary>
      {open && (
        <div class="stack tight">
          <Values of={row.inputs} />
          {steps.map((entry) => (
            <EntryView key={entry.seq} entry={entry} showSite={false} />
          ))}
        </div>
      )}
    </details>
  );
}

/** A CSV run's rows. Of a long one it shows the latest, and every row that needs the person. */
export function RowResults({ rows }: { rows: Entry[][] }): JSX.Element | null {
  const [all, setAll] = useState(false);
  const results = rows.flatMap((group) => {
    const row = group.at(-1)?.row;
    return row ? [{ row, steps: group.slice(0, -1) }] : [];
  });
  const last = results.at(-1)?.row;
  if (!last) return null;
  const shown = results.filter(
    ({ row }, index) =>
      all || index >= results.length - RECENT_ROWS || ["failed", "check"].includes(row.status),
  );
  const counts = Object.entries(Object.groupBy(results, ({ row }) => row.status)).map(([status, group]) =>
    t.rows.count(formatNumber(group.length), t.rows.statuses[status as RowStatus]),
  );
  const progress = t.rows.progress(formatNumber(results.length), formatNumber(last.total));
  return (
    // A screen reader would fall far behind if it read out every row.
    <div class="list" aria-live="off">
      {shown.length < results.length && (
        <button type="button" class="button quiet small" onClick={() => setAll(true)}>
          {t.rows.showAll}
        </button>
      )}
      {shown.map(({ row, steps }) => (
        <Row key={row.index} row={row} steps={steps} />
      ))}
      <div class="padded stack tight">
        <progress value={results.length} max={last.total} aria-label={progress} />
        <p class="note">{[progress, ...counts].join(" · ")}</p>
      </div>
    </div>
  );
}
