import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import type { Entry, RowResult } from "../../protocol";
import { useAssistant } from "../context";
import type { Run } from "../conversation/groups";
import { saveFile } from "../files";
import { actionName, formatDuration, formatNumber } from "../format";
import { SmallButton } from "../parts/items";
import { Alert } from "../parts/problem";
import { useAttempts, useLoaded } from "../ui/use-call";
import { t } from "../words";
import { Row } from "./row";
import { countWords } from "./words";

/** A long run shows this many rows at first. */
const RECENT_ROWS = 20;
const RECENT_BULK_ROWS = 5;
const TROUBLED_ROWS = 50;
/** The time left goes by the pace of this many rows. */
const PACE_ROWS = 30;

const isTroubled = ({ status }: RowResult): boolean => status === "failed" || status === "check";

function timeLeft({ rows }: Run, total: number): string | false {
  // Rows that an earlier run finished take no time.
  const times = rows.slice(-PACE_ROWS).flatMap((group) => (group.length > 1 ? (group.at(-1)?.at ?? []) : []));
  const ms = (((times.at(-1) ?? 0) - (times[0] ?? 0)) / (times.length - 1)) * (total - rows.length);
  return times.length > 2 && ms > 0 && t.rows.timeLeft(formatDuration(Math.max(ms, 1000), 0));
}

function Buttons({ opening, rows }: { opening: Entry; rows: RowResult[] }): JSX.Element {
  const { host, focus, runs, conversation } = useAssistant();
  const { problem, attempt } = useAttempts();
  const { seq, job } = opening;
  const isLatest = !conversation.entries.value.some(
    (later) => later.seq > seq && later.job && (job?.dryRun || later.job.first === (job?.first ?? seq)),
  );
  const hasWork = rows.some(({ status }) => ["failed", "not run", "would run"].includes(status));
  const resume = (): void => {
    focus.focusComposer();
    attempt(() => runs.resumeJob(seq));
  };
  const ref = { conversation: conversation.conversationId.value, seq };
  const save = (): void =>
    attempt(async () => saveFile((await host.call("job/report", ref)).file, "report."));
  const isRetry = !rows.some(({ status }) => status === "not run");
  return (
    <>
      <div class="buttons">
        {isLatest && hasWork && !runs.busy.value && (
          <SmallButton icon="play" onClick={resume}>
            {job?.dryRun ? t.rows.runForReal : isRetry ? t.rows.retry : t.rows.resume}
          </SmallButton>
        )}
        <SmallButton icon="download" onClick={save}>
          {t.rows.report}
        </SmallButton>
      </div>
      <Alert problem={problem} />
    </>
  );
}

/** A run over many rows: the latest, those that need the person, and how far it has got. */
export function JobCard({ run, isRunning }: { run: Run; isRunning: boolean }): JSX.Element {
  const { host, conversation } = useAssistant();
  const [more, setMore] = useState(0);
  const { opening } = run;
  const job = opening?.job;
  const reached = run.rows.flatMap((group) => group.at(-1)?.row ?? []);
  const total = job?.total ?? reached[0]?.total ?? 0;
  const isOver = !isRunning || !!job?.counts;

  // Only the host knows how the rows stand that a run never reached.
  const isShort = !!opening && isOver && reached.length < total && !conversation.lost.value;
  const ref = { conversation: conversation.conversationId.value, seq: opening?.seq ?? 0 };
  const whole = useLoaded(`${isShort}`, async () =>
    isShort ? (await host.call("job/report", ref)).rows : undefined,
  );
  const steps = new Map(run.rows.map((group) => [group.at(-1)?.row?.index, group.slice(0, -1)]));
  const rows = [...reached, ...(whole.value ?? []).filter(({ index }) => !steps.has(index))];

  const recent = (rows[0]?.record ? RECENT_BULK_ROWS : RECENT_ROWS) + more;
  const troubled = new Set(rows.filter(isTroubled).slice(0, TROUBLED_ROWS + more));
  const end = Math.min(rows.length, reached.length + Math.ceil(recent / 2));
  const shown = rows.filter((row, at) => (at >= end - recent && at < end) || troubled.has(row));
  const counts = Object.entries(Object.groupBy(rows, ({ status }) => status)).map(([status, { length }]) => [
    status,
    length,
  ]);
  const finished = rows.filter(({ status }) => status !== "not run").length;
  const progress = t.rows.progress(formatNumber(finished), formatNumber(total));
  const facts = [progress, ...countWords(Object.fromEntries(counts)), !isOver && timeLeft(run, total)];
  return (
    // A screen reader would fall far behind if it read out every row.
    <div class="list" data-entry="job" aria-live="off">
      {job && (job.dryRun || rows[0]?.record || !isOver) && (
        <div class="padded">
          <strong>{job.dryRun ? t.rows.dryRun : actionName({ description: job.name })}</strong>
        </div>
      )}
      {shown.map((row) => (
        <Row key={row.index} row={row} steps={steps.get(row.index) ?? []} />
      ))}
      {shown.length < rows.length && (
        <button type="button" class="button quiet small" onClick={() => setMore(4 * more + 200)}>
          {t.rows.showMore}
        </button>
      )}
      <div class="padded stack tight">
        <progress value={finished} max={total} aria-label={progress} />
        <p class="note">
          {facts.filter(Boolean).map((fact, at) => (
            <Fragment key={fact}>
              {at > 0 && " · "}
              <span class="unbroken">{fact}</span>
            </Fragment>
          ))}
        </p>
        {opening && isOver && <Buttons opening={opening} rows={rows} />}
      </div>
    </div>
  );
}
