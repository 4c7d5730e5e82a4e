import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Capability, Page, PageRecord, Unavailable } from "../../../protocol";
import { Mark } from "../../ui/schema-form";
import { useLoaded } from "../../ui/use-call";
import { valueText } from "../../ui/values";
import { highlight } from "../conversation/citation";
import { formatNumber, recordName } from "../format";
import { SearchBox, SmallButton } from "../parts/items";
import { Alert } from "../parts/problem";
import { host } from "../state/host";
import { t } from "../words";
import { isRowOf, rowsFor } from "./offers";

const ROWS_AT_ONCE = 50;
const TYPING_PAUSE_MS = 120;

function fieldsLine({ label, fields }: PageRecord): string {
  const others = Object.entries(fields ?? {}).filter(([, value]) => value !== label && value !== "");
  return others.map(([name, value]) => `${name}: ${valueText(value)}`).join(" · ");
}

function Row({
  page,
  record,
  blocked,
}: {
  page: Page;
  record: PageRecord;
  blocked?: Unavailable;
}): JSX.Element {
  return (
    <label class="choice">
      <input
        type="radio"
        name="record"
        value={record.id}
        required
        disabled={!!blocked}
        onChange={() => highlight(page.key, record.id)}
      />
      <span class="grow">
        <span class="clip">{recordName(record)}</span>{" "}
        <span class="note clip">{blocked ? t.actions.unavailable(blocked.reason) : fieldsLine(record)}</span>
      </span>
    </label>
  );
}

/** Chooses the row of a folded capability, as the form's "record". */
export function RowPicker({
  page,
  capability,
  isMissing,
}: {
  page: Page;
  capability: Capability;
  isMissing?: boolean;
}): JSX.Element {
  const [{ query, offset }, setWindow] = useState({ query: "", offset: 0 });
  const input = { query: query.trim() || undefined, offset, limit: ROWS_AT_ONCE };
  const { value, problem } = useLoaded(
    JSON.stringify(input),
    async () => (await host.call("page/describe", { page: page.key, input })).snapshot.context,
    query ? TYPING_PAUSE_MS : 0,
  );
  useEffect(() => () => highlight(page.key), [page.key]);

  const records = value?.records ?? [];
  const rows = value ? rowsFor(capability, value) : [];
  // A page need not give its window.
  const { offset: first = offset, total = value?.recordsTotal ?? 0 } = value?.recordWindow ?? {};
  const next = first + records.length;
  const turnTo = (to: number): void => setWindow({ query, offset: Math.max(0, to) });
  const range = t.actions.range(
    formatNumber(first + 1),
    formatNumber(first + records.length),
    formatNumber(total),
  );
  return (
    <fieldset class="stack tight">
      <legend class="label">
        {t.question.record} {isMissing && <Mark mark="missing" />}
      </legend>
      {page.announcement.features?.includes("query") && (
        <SearchBox
          label={t.actions.searchRows}
          value={query}
          onSearch={(text) => setWindow({ query: text, offset: 0 })}
        />
      )}
      <Alert problem={problem} />
      <div class="rows" key={first} hidden={rows.length === 0}>
        {rows.map((record) => (
          <Row
            key={record.id}
            page={page}
            record={record}
            blocked={value?.unavailable?.find((action) => isRowOf(action, capability.id, record.id))}
          />
        ))}
      </div>
      <div class="buttons">
        <p class="note grow" role="status">
          {value &&
            (records.length < total
              ? range
              : rows.length > 0
                ? t.actions.rows(rows.length)
                : t.actions.noRows)}
        </p>
        {first > 0 && <SmallButton onClick={() => turnTo(first - ROWS_AT_ONCE)}>{t.previous}</SmallButton>}
        {next > first && next < total && <SmallButton onClick={() => turnTo(next)}>{t.next}</SmallButton>}
      </div>
    </fieldset>
  );
}
