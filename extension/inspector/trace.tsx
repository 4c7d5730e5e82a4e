import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download, readChosen } from "../../assistant/files";
import { SmallButton } from "../../assistant/parts/items";
import { Alert } from "../../assistant/parts/problem";
import { useAttempts } from "../../assistant/ui/use-call";
import { host } from "./state/assistant";
import { calls } from "./state/calls";
import { check, checked } from "./state/findings";
import { imported, moment, page } from "./state/page";
import { t } from "./words";

/** With these, a trace stays small enough to import. */
const MOST_RECORDS = 2500;

async function exportTrace(withValues: boolean): Promise<void> {
  if (!imported.value) await check();
  if (!moment.value) return;
  const { look, records } = moment.value;
  const trace = imported.value ?? {
    format: "",
    origin: page.value?.origin ?? "",
    hasValues: true,
    look,
    records: records.slice(0, MOST_RECORDS),
    calls: calls.value,
    findings: checked.value?.findings ?? [],
  };
  const saved = await host.call("inspect/export", { trace, withValues });
  download(URL.parse(saved.origin)?.hostname ?? "", "trace.json", "application/json", JSON.stringify(saved));
}

export function TraceView({ onImported }: { onImported: () => void }): JSX.Element {
  const [withValues, setWithValues] = useState(false);
  const { problem, attempt } = useAttempts();
  const importTrace = (input: HTMLInputElement): void => {
    const [file] = input.files ?? [];
    if (!file) return;
    attempt(async () => {
      const chosen = await readChosen(file).finally(() => input.form?.reset());
      imported.value = await host.call("inspect/import", chosen);
      onImported();
    });
  };
  return (
    <div class="sheet-of stack">
      <Alert problem={problem} />
      {moment.value && (
        <section class="card stack tight">
          <h2>{t.exportTitle}</h2>
          <p class="muted">{t.exportHelp}</p>
          <label class="choice">
            <input
              type="checkbox"
              checked={withValues}
              onChange={(event) => setWithValues(event.currentTarget.checked)}
            />
            {t.withValues}
          </label>
          <div class="buttons">
            <SmallButton icon="download" onClick={() => attempt(() => exportTrace(withValues))}>
              {t.export}
            </SmallButton>
          </div>
        </section>
      )}
      <form class="card stack tight">
        <h2>{t.import}</h2>
        <p class="muted">{t.importHelp}</p>
        <input
          type="file"
          accept=".json"
          aria-label={t.traceFile}
          onChange={(event) => importTrace(event.currentTarget)}
        />
      </form>
    </div>
  );
}
