import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { download, readChosen } from "../sidepanel/files";
import { SmallButton } from "../sidepanel/parts/items";
import { Alert } from "../sidepanel/parts/problem";
import { host } from "../sidepanel/state/host";
import { useAttempts } from "../ui/use-call";
import { calls } from "./state/calls";
import { check, checked } from "./state/findings";
import { imported, moment, page } from "./state/page";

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
          <h2>Export for a bug report</h2>
          <p class="muted">
            A trace holds the tree, the timeline and the findings. Ids, keys, descriptions and schemas are
            always in it.
          </p>
          <label class="choice">
            <input
              type="checkbox"
              checked={withValues}
              onChange={(event) => setWithValues(event.currentTarget.checked)}
            />
            Include the values of fields, state and inputs
          </label>
          <div class="buttons">
            <SmallButton icon="download" onClick={() => attempt(() => exportTrace(withValues))}>
              Export
            </SmallButton>
          </div>
        </section>
      )}
      <form class="card stack tight">
        <h2>Import</h2>
        <p class="muted">Shows a trace in place of the page. Nothing in it is run.</p>
        <input
          type="file"
          accept=".json"
          aria-label="Trace file"
          onChange={(event) => importTrace(event.currentTarget)}
        />
      </form>
    </div>
  );
}
