import type { JSX } from "preact";
import { formatNumber } from "../../assistant/format";
import { Empty } from "../../assistant/parts/items";
import { Alert } from "../../assistant/parts/problem";
import { Icon } from "../../assistant/ui/icon";
import { useLoaded } from "../../assistant/ui/use-call";
import { worded } from "../../assistant/words/message";
import type { PromptPart } from "../../protocol";
import { host } from "./state/assistant";
import { imported, moment, pageKey } from "./state/page";
import { t } from "./words";

const tokensOf = (parts: PromptPart[]): string =>
  t.tokens(formatNumber(parts.reduce((sum, { tokens }) => sum + tokens, 0)));

function LivePrompt({ page }: { page: string }): JSX.Element {
  const { snapshot, shown } = moment.value?.look ?? {};
  const { value, problem } = useLoaded(JSON.stringify([page, snapshot, shown]), () =>
    host.call("inspect/prompt", { page }),
  );
  if (!value) return <Alert problem={problem} />;
  return (
    <div class="sheet-of stack">
      <p>
        <strong>{t.firstRequest(tokensOf(value.parts))}</strong> <span class="muted">{t.wrapping}</span>
      </p>
      <section class={`notice tone-${value.cut.length > 0 ? "warn" : "good"}`} aria-label={t.whatWasCut}>
        <Icon name={value.cut.length > 0 ? "info" : "check"} />
        <div>
          <strong>{value.cut.length > 0 ? t.leftOut : t.nothingCut}</strong>
          {value.cut.map((line, index) => (
            <p key={line}>{worded(line, value.cutPhrases?.[index])}</p>
          ))}
        </div>
      </section>
      {Array.from(
        Map.groupBy(value.parts, ({ kind }) => kind),
        ([kind, parts]) => (
          <section key={kind} class="stack tight" data-part={kind}>
            <h2>
              {t.parts[kind]} <span class="note">{tokensOf(parts)}</span>
            </h2>
            {parts.map((part) =>
              part.name ? (
                <details key={part.name}>
                  <summary>
                    <span class="name">{part.name}</span> <span class="note">{tokensOf([part])}</span>
                  </summary>
                  <pre class="card">{part.text}</pre>
                </details>
              ) : (
                <pre key={kind} class="card">
                  {part.text}
                </pre>
              ),
            )}
          </section>
        ),
      )}
    </div>
  );
}

export function PromptView(): JSX.Element {
  if (imported.value || !pageKey.value) return <Empty icon="info" title={t.noPrompt} />;
  return <LivePrompt page={pageKey.value} />;
}
