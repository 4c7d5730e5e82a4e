import type { JSX } from "preact";
import type { PromptPart } from "../../protocol";
import { Empty } from "../sidepanel/parts/items";
import { Alert } from "../sidepanel/parts/problem";
import { host } from "../sidepanel/state/host";
import { Icon } from "../ui/icon";
import { useLoaded } from "../ui/use-call";
import { imported, moment, pageKey } from "./state/page";

const TITLES = { system: "System prompt", tool: "Tools", message: "Message" };

const tokensOf = (parts: PromptPart[]): string =>
  `about ${parts.reduce((sum, { tokens }) => sum + tokens, 0).toLocaleString("en")} tokens`;

function LivePrompt({ page }: { page: string }): JSX.Element {
  const { snapshot, shown } = moment.value?.look ?? {};
  const { value, problem } = useLoaded(JSON.stringify([page, snapshot, shown]), () =>
    host.call("inspect/prompt", { page }),
  );
  if (!value) return <Alert problem={problem} />;
  return (
    <div class="sheet-of stack">
      <p>
        <strong>The first request of a task: {tokensOf(value.parts)}.</strong>{" "}
        <span class="muted">Each provider adds its own wrapping.</span>
      </p>
      <section class={`notice tone-${value.cut.length > 0 ? "warn" : "good"}`} aria-label="What was cut">
        <Icon name={value.cut.length > 0 ? "info" : "check"} />
        <div>
          <strong>{value.cut.length > 0 ? "Left out" : "Nothing was cut."}</strong>
          {value.cut.map((line) => (
            <p key={line}>{line}</p>
          ))}
        </div>
      </section>
      {Array.from(
        Map.groupBy(value.parts, ({ kind }) => kind),
        ([kind, parts]) => (
          <section key={kind} class="stack tight" data-part={kind}>
            <h2>
              {TITLES[kind]} <span class="note">{tokensOf(parts)}</span>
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
  if (imported.value || !pageKey.value) return <Empty icon="info" title="A trace holds no prompt" />;
  return <LivePrompt page={pageKey.value} />;
}
