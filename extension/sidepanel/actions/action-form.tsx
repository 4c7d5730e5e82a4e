import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Capability, Page } from "../../../protocol";
import { EffectBadge } from "../../ui/effect-badge";
import { IconButton } from "../../ui/icon";
import { type Field, formOf, readInput } from "../../ui/schema";
import { SchemaFields } from "../../ui/schema-form";
import { useAttempts } from "../../ui/use-call";
import { visible } from "../../ui/values";
import { focusComposer, onEscape } from "../focus";
import { actionName, siteName } from "../format";
import { Form } from "../parts/form";
import { Alert } from "../parts/problem";
import { entries, running } from "../state/conversation";
import { host } from "../state/host";
import { busy, startRun } from "../state/run";
import { activeTab } from "../state/tabs";
import { t } from "../words";
import { RowPicker } from "./row-picker";
import { chosenAction } from "./use-action-menu";

function close(): void {
  chosenAction.value = undefined;
  focusComposer();
}

/** A filled form's input with its row, or undefined while no row is chosen. */
export function inputOf(
  capability: Capability,
  form: Field,
  data: FormData,
): Record<string, unknown> | undefined {
  const record = data.get("record");
  if (!capability.record) return readInput(form, data);
  return record === null ? undefined : { ...readInput(form, data), record };
}

/**
 * The form of one capability. It hides while its action runs, and comes back as typed if that fails.
 * It also hides while the person is in another tab, where it would seem to be that tab's.
 */
export function ActionForm({ page, capability }: { page: Page; capability: Capability }): JSX.Element {
  const sheet = useRef<HTMLElement>(null);
  const { problem, attempt } = useAttempts();
  const [request, setRequest] = useState<number>();
  const form = formOf(capability.inputSchema);
  const name = actionName({ description: capability.description, capability: capability.id });

  const away = page.tab !== activeTab.value;
  const ended = request !== undefined && !running.value;
  useEffect(() => {
    if (!ended) return;
    const own = entries.value.filter(({ seq }) => seq > (request ?? 0));
    const step = own.find((entry) => entry.step)?.step;
    // A problem after a step that ran must not invite a repeat.
    const failed = step ? step.status === "failed" : own.some(({ problem }) => problem);
    if (failed && sheet.current?.querySelector("[name^=input]")) setRequest(undefined);
    else chosenAction.value = undefined;
  }, [ended, request]);

  useEffect(() => {
    // Run is never focused, so that the Enter that chose the action cannot also run it.
    (sheet.current?.querySelector<HTMLElement>("input, select, textarea") ?? sheet.current)?.focus();
    return () => {
      if (chosenAction.peek()?.capability === capability) chosenAction.value = undefined;
    };
  }, [capability]);

  const run = (data: FormData): void => {
    const input = inputOf(capability, form, data);
    if (busy.value || page.tab !== activeTab.value || !input) return;
    const params = { page: page.key, capability: capability.id, input };
    attempt(async () => {
      setRequest(await startRun([page.tab], (ref) => host.call("action/run", { ...ref, ...params })));
      focusComposer();
    });
  };

  return (
    <section
      class="sheet"
      ref={sheet}
      tabIndex={-1}
      aria-label={name}
      hidden={request !== undefined || away}
      onKeyDown={onEscape(close)}
    >
      <div class="sheet-head">
        <div class="grow">
          <h2>{name}</h2>
          <p class="note clip">
            <code>{visible(capability.id)}</code> · {siteName(page.origin)}
          </p>
        </div>
        <IconButton icon="close" label={t.cancel} onClick={close} />
      </div>
      <Form class="sheet-form" onSubmit={run}>
        <div class="sheet-body stack">
          {capability.record && <RowPicker page={page} capability={capability} />}
          <SchemaFields form={form} />
          <Alert problem={problem} />
        </div>
        <div class="sheet-foot">
          <EffectBadge effect={capability.effect} />
          <button type="submit" class="button primary" disabled={running.value}>
            {t.run}
          </button>
        </div>
      </Form>
    </section>
  );
}
