import type { JSX } from "preact";
import { RowPicker } from "../../../assistant/actions/row-picker";
import { Form } from "../../../assistant/parts/form";
import { Alert } from "../../../assistant/parts/problem";
import { EffectBadge } from "../../../assistant/ui/effect-badge";
import { formOf, readInput } from "../../../assistant/ui/schema";
import { SchemaFields } from "../../../assistant/ui/schema-form";
import { useAttempts } from "../../../assistant/ui/use-call";
import { Values, visible } from "../../../assistant/ui/values";
import type { Capability, Page } from "../../../protocol";
import { run, stop, trial } from "../state/calls";
import { imported, moment, page } from "../state/page";
import { CallView } from "../timeline";
import { t } from "../words";
import { Marks } from "./list";
import { markOf, type Node } from "./nodes";

function RunForm({
  on,
  capability,
  record,
}: {
  on: Page;
  capability: Capability;
  record?: string;
}): JSX.Element {
  const { problem, attempt } = useAttempts();
  const form = formOf(capability.inputSchema);
  const { isRunning, step, capability: tried } = trial.value ?? {};
  const submit = (data: FormData): void => {
    const row = capability.record && { record: record ?? data.get("record") };
    if (!isRunning && row?.record !== null)
      attempt(() => run(on.key, capability.id, { ...readInput(form, data), ...row }));
  };
  return (
    <Form onSubmit={submit}>
      {capability.record && !record && <RowPicker page={on} capability={capability} />}
      <SchemaFields form={form} />
      <div class="buttons">
        <button type="submit" class="button small primary" disabled={isRunning}>
          {t.run}
        </button>
        {isRunning && (
          <button type="button" class="button small" onClick={stop}>
            {t.stop}
          </button>
        )}
      </div>
      <Alert problem={problem} />
      {step && tried === capability.id && <CallView step={step} />}
    </Form>
  );
}

function Legend(): JSX.Element {
  return (
    <>
      <p class="muted">{t.legend}</p>
      <dl class="legend">
        {(["unshown", "offscreen", "unavailable"] as const).map(markOf).map(({ text, tone, meaning }) => (
          <div key={text}>
            <dt class={`badge tone-${tone}`}>{text}</dt>
            <dd class="note">{meaning}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

export function Details({ node }: { node?: Node }): JSX.Element {
  if (!node) return <Legend />;
  const { capability } = node;
  const approval = capability?.approval !== "none" && capability?.approval;
  const { capability: action, record, region } = node.target ?? {};
  const key = action ? `action ${action}` : record ? `record ${record}` : `region ${region}`;
  const rule = moment.value?.look.layout?.rules?.[key];
  return (
    <>
      <div class="buttons">
        <h2 class="name">{visible(node.name)}</h2>
        {capability && <EffectBadge effect={capability.effect} />}
        {approval && <span class="badge tone-warn">{t.approval(approval)}</span>}
        <Marks node={node} />
      </div>
      {node.note && <p class="muted">{visible(node.note)}</p>}
      {rule && (
        <p class="note">
          {t.packRule} <code>{visible(rule)}</code>
        </p>
      )}
      <Values of={node.values} />
      {capability && page.value && !imported.value && (
        <RunForm key={node.key} on={page.value} capability={capability} record={node.target?.record} />
      )}
      {capability && (
        <details class="note">
          <summary>{t.asDescribed}</summary>
          <pre>{JSON.stringify(capability, null, 2)}</pre>
        </details>
      )}
    </>
  );
}
