import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Capability, Page, PageRecord, Unavailable } from "../../protocol";
import { useAssistant } from "../context";
import { formatNumber, recordName } from "../format";
import { caveatWords, fieldsLine } from "../jobs/words";
import { SearchBox, SmallButton } from "../parts/items";
import { Alert } from "../parts/problem";
import { Mark } from "../ui/schema-form";
import { useLoaded } from "../ui/use-call";
import { t } from "../words";
import { isRowOf, rowsFor } from "./offers";

const ROWS_AT_ONCE = 50;
const TYPING_PAUSE_MS = 120;

function Row({
  page,
  record,
  blocked,
}: {
  page: Page;
  record: PageRecord;
  blocked?: Unavailable;
}): JSX.Element {
  const { highlight } = useAssistant().tabs;
  return (
    <label class="choice">
      <input
        type="radio"
        name="record"
        value={record.id}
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
  words = "",
}: {
  page: Page;
  capability: Capability;
  isMissing?: boolean;
  /** What to search for at first. */
  words?: string;
}): JSX.Element {
  const { host } = useAssistant();
  const { highlight } = useAssistant().tabs;
  const canSearch = page.announcement.features?.includes("query");
  const [{ query, offset }, setWindow] = useState({ query: canSearch ? words : "", offset: 0 });
  const input = {
    query: query.trim() || undefined,
    offset,
    limit: ROWS_AT_ONCE,
    collection: capability.record?.collection,
  };
  const { value, problem } = useLoaded(
    JSON.stringify(input),
    async () => (await host.call("page/describe", { page: page.key, input })).snapshot.context,
    query ? TYPING_PAUSE_MS : 0,
  );
  useEffect(() => () => highlight(page.key), [page.key, highlight]);

  // The browser's own check says nothing where there is no row that could be chosen.
  const picker = useRef<HTMLFieldSetElement>(null);
  const [isOverlooked, setOverlooked] = useState(false);
  useEffect(() => {
    const form = picker.current?.form;
    const check = (): void => {
      const isChosen = !!picker.current?.querySelector(":checked");
      setOverlooked(!isChosen);
      if (!isChosen) picker.current?.querySelector<HTMLElement>("input:enabled")?.focus();
    };
    form?.addEventListener("submit", check);
    return () => form?.removeEventListener("submit", check);
  }, []);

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
    <fieldset class="stack tight" ref={picker} onChange={() => setOverlooked(false)}>
      <legend class="label">
        {t.question.record} {isMissing && <Mark mark="missing" />}
      </legend>
      {canSearch && (
        <SearchBox
          label={t.actions.searchRows}
          value={query}
          onSearch={(text) => setWindow({ query: text, offset: 0 })}
        />
      )}
      <Alert problem={problem} />
      {value?.recordWindow?.partial && <p class="note">{caveatWords(value.recordWindow)}</p>}
      {isOverlooked && (
        <p class="notice tone-warn" role="alert">
          {t.actions.chooseRow}
        </p>
      )}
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
