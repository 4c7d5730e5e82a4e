import type { JSX } from "preact";
import type { Capability, Page } from "../../../protocol";
import { RowPicker } from "../../sidepanel/actions/row-picker";
import { Form } from "../../sidepanel/parts/form";
import { Alert } from "../../sidepanel/parts/problem";
import { EffectBadge } from "../../ui/effect-badge";
import { formOf, readInput } from "../../ui/schema";
import { SchemaFields } from "../../ui/schema-form";
import { useAttempts } from "../../ui/use-call";
import { Values, visible } from "../../ui/values";
import { run, stop, trial } from "../state/calls";
import { imported, page } from "../state/page";
import { CallView } from "../timeline";
import { Marks } from "./list";
import { MARKS, type Node } from "./nodes";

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
    if (!isRunning) attempt(() => run(on.key, capability.id, { ...readInput(form, data), ...row }));
  };
  return (
    <Form onSubmit={submit}>
      {capability.record && !record && <RowPicker page={on} capability={capability} />}
      <SchemaFields form={form} />
      <div class="buttons">
        <button type="submit" class="button small primary" disabled={isRunning}>
          Run
        </button>
        {isRunning && (
          <button type="button" class="button small" onClick={stop}>
            Stop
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
      <p class="muted">Choose a line to see its details, or a capability to run it.</p>
      <dl class="legend">
        {[MARKS.unshown, MARKS.offscreen, MARKS.unavailable].map(({ text, tone, meaning }) => (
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
  return (
    <>
      <div class="buttons">
        <h2 class="name">{visible(node.name)}</h2>
        {capability && <EffectBadge effect={capability.effect} />}
        {approval && <span class="badge tone-warn">approval: {approval}</span>}
        <Marks node={node} />
      </div>
      {node.note && <p class="muted">{visible(node.note)}</p>}
      <Values of={node.values} />
      {capability && page.value && !imported.value && (
        <RunForm key={node.key} on={page.value} capability={capability} record={node.target?.record} />
      )}
      {capability && (
        <details class="note">
          <summary>As the page describes it</summary>
          <pre>{JSON.stringify(capability, null, 2)}</pre>
        </details>
      )}
    </>
  );
}
