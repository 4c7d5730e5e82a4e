import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Batch } from "../../protocol";
import { formatNumber, recordName } from "../format";
import { t } from "../words";
import { caveatWords, conditionWords, fieldsLine } from "./words";

const ROWS_AT_ONCE = 100;

interface Props {
  batch: Batch;
  without: ReadonlySet<string>;
  /** With none, the rows are only shown. */
  onChange?: (without: Set<string>) => void;
}

/** The condition of bulk work in words, and exactly the rows that it picked. */
export function BatchRows({ batch, without, onChange }: Props): JSX.Element {
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  const { records, where = [], repeats = [] } = batch;
  const [asked, caveat] = [where.map(({ field }) => field), caveatWords(batch)];
  const toggle = (id: string): void => {
    const next = new Set(without);
    if (!next.delete(id)) next.add(id);
    onChange?.(next);
  };
  const count = t.batch.ticked(formatNumber(records.length - without.size), formatNumber(records.length));
  return (
    <div class="stack tight">
      {where.length > 0 && (
        <p>
          {t.batch.where} <strong>{conditionWords(where)}</strong>
        </p>
      )}
      {caveat && <p class="notice tone-warn">{caveat}</p>}
      <fieldset class="list batch" disabled={!onChange} aria-label={t.batch.rows}>
        <label class="choice">
          <input
            type="checkbox"
            checked={without.size === 0}
            indeterminate={without.size > 0 && without.size < records.length}
            onChange={() => onChange?.(new Set(without.size === 0 ? records.map(({ id }) => id) : []))}
          />
          <strong>{count}</strong>
        </label>
        <div class="batch-rows" tabIndex={onChange ? undefined : 0}>
          {records.slice(0, shown).map((record) => (
            <label key={record.id} class="choice">
              <input type="checkbox" checked={!without.has(record.id)} onChange={() => toggle(record.id)} />
              <span class="grow">
                <span class="clip">{recordName(record)}</span>{" "}
                <span class="note clip">
                  {repeats.includes(record.id) ? t.batch.sentBefore : fieldsLine(record, asked)}
                </span>
              </span>
            </label>
          ))}
        </div>
      </fieldset>
      {shown < records.length && (
        <button type="button" class="button quiet small" onClick={() => setShown(shown * 4)}>
          {t.batch.showMore(formatNumber(records.length - shown))}
        </button>
      )}
    </div>
  );
}
