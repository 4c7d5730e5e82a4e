import type { JSX } from "preact";
import type { Table } from "../../protocol";
import { useAssistant } from "../context";
import { saveFile } from "../files";
import { formatNumber, recordName } from "../format";
import { SmallButton } from "../parts/items";
import { Alert } from "../parts/problem";
import { language } from "../ui/language";
import { useAttempts } from "../ui/use-call";
import { valueText, visible } from "../ui/values";
import { t } from "../words";
import { caveatWords, queryWords } from "./words";

const MOST_GROUPS = 100;

/** A header, and then the rows. */
function cellsOf({
  query: { summarize, sort, where = [] },
  records = [],
  groups = [],
  unit,
}: Table): unknown[][] {
  if (!summarize) {
    const asked = [sort?.field, ...where.map(({ field }) => field)];
    const names = [...new Set(records.flatMap(({ fields }) => Object.keys(fields ?? {})))].sort(
      (a, b) => Number(asked.includes(b)) - Number(asked.includes(a)),
    );
    const rows = records.map((record) => [
      recordName(record),
      ...names.map((name) => record.fields?.[name] ?? ""),
    ]);
    return [[t.question.record, ...names], ...rows];
  }
  const { op, field = "", by } = summarize;
  const row = (key: unknown, count: unknown, value: unknown): unknown[] => [
    ...(by ? [key] : []),
    count,
    ...(op === "count" ? [] : [value]),
  ];
  const figure = (value: unknown): unknown =>
    op === "sum"
      ? Number(value).toLocaleString(language.value, { maximumFractionDigits: 10 })
      : (value ?? "");
  return [
    row(by, t.records.figures.count(field), t.records.figures[op](field) + (unit ? ` (${unit})` : "")),
    ...groups
      .slice(0, MOST_GROUPS)
      .map(({ key, count, value }) => row(valueText(key), formatNumber(count), figure(value))),
  ];
}

const isFigure = (cell: unknown): boolean => /^[^\p{L}]*\d[^\p{L}]*$/u.test(String(cell));

/** What the read tool found. It is open where a condition, an order or a sum was asked for. */
export function ResultTable({ table, seq }: { table: Table; seq: number }): JSX.Element {
  const { host, conversation } = useAssistant();
  const { problem, attempt } = useAttempts();
  const [header = [], ...rows] = cellsOf(table);
  const { where, sort, summarize } = table.query;
  const [all, asked, caveat] = [
    summarize ? table.groupsTotal : table.total,
    queryWords(table.query),
    caveatWords(table),
  ];
  const save = (): void =>
    attempt(async () =>
      saveFile(await host.call("table/export", { conversation: conversation.conversationId.value, seq })),
    );
  const looks = header.map((_, column) =>
    rows.every((cells) => isFigure(cells[column])) ? "figure" : undefined,
  );
  const matches = t.records.matches(table.total);
  return (
    <>
      {asked && <p class="note">{asked}</p>}
      {caveat && <p class="notice tone-warn">{caveat}</p>}
      {rows.length === 0 ? (
        <p class="note">{matches}</p>
      ) : (
        <details class="results" open={Boolean(where ?? sort ?? summarize)}>
          <summary class="note">{matches}</summary>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
          <div class="results-frame" tabIndex={0}>
            <table>
              <thead>
                <tr>
                  {header.map((name, column) => (
                    <th key={name} scope="col" class={looks[column]}>
                      {visible(String(name))}
                    </th>
                  ))}
                </tr>
              </thead>
              <tbody>
                {rows.map((cells) => (
                  <tr key={cells}>
                    {cells.map((cell, column) => (
                      <td key={header[column]} class={looks[column]}>
                        {cell === "" ? "" : valueText(cell)}
                      </td>
                    ))}
                  </tr>
                ))}
              </tbody>
            </table>
          </div>
          <div class="buttons">
            <p class="note grow">{rows.length < (all ?? 0) && t.records.first(rows.length)}</p>
            <SmallButton icon="download" onClick={save}>
              {t.records.save}
            </SmallButton>
          </div>
          <Alert problem={problem} />
        </details>
      )}
    </>
  );
}
