import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Capability, Page } from "../../protocol";
import { useAssistant } from "../context";
import { actionName, siteName } from "../format";
import { Form } from "../parts/form";
import { Alert } from "../parts/problem";
import type { ChosenAction } from "../state/composer";
import { EffectBadge } from "../ui/effect-badge";
import { IconButton } from "../ui/icon";
import { onEscape } from "../ui/keys";
import { type Field, formOf, prefill, readInput } from "../ui/schema";
import { SchemaFields } from "../ui/schema-form";
import { useAttempts } from "../ui/use-call";
import { visible } from "../ui/values";
import { t } from "../words";
import { RowPicker } from "./row-picker";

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

/** A form with a command's argument in its first text field, or else in its first number field. */
function formWith(capability: Capability, argument: string): Field {
  const form = formOf(capability.inputSchema);
  const fields = form.kind === "group" && argument && !capability.record ? form.fields : [];
  const isNumber = Number.isFinite(Number(argument));
  const field = fields.find(({ kind }) => kind === "text" || (kind === "number" && isNumber));
  const value = field?.kind === "number" ? Number(argument) : argument;
  return field ? prefill(form, { [field.key]: value }, { missing: [], guessed: [] }) : form;
}

/** The page that a form was opened on or, after a reload, the one at the same address in its place. */
function successorOf(opened: Page, pages: Page[]): Page | undefined {
  const alike = pages.filter(
    ({ url, top, announcement }) =>
      url === opened.url && top === opened.top && announcement.app === opened.announcement.app,
  );
  return pages.find(({ key }) => key === opened.key) ?? (alike.length === 1 ? alike[0] : undefined);
}

/**
 * The form of one capability. It hides while its action runs, and comes back as typed if that fails.
 * It also hides while the person is in another tab, where it would seem to be that tab's.
 */
export function ActionForm({ page: opened, capability, argument }: ChosenAction): JSX.Element {
  const { host } = useAssistant();
  const { focusComposer } = useAssistant().focus;
  const { chosenAction } = useAssistant().composer;
  const { activeTab, pagesOf } = useAssistant().tabs;
  const { entries, running } = useAssistant().conversation;
  const { busy, startRun } = useAssistant().runs;
  const sheet = useRef<HTMLElement>(null);
  const { problem, attempt } = useAttempts();
  const [request, setRequest] = useState<number>();
  const page = successorOf(opened, pagesOf(opened.tab));
  const form = formWith(capability, argument);
  const close = (): void => {
    chosenAction.value = undefined;
    focusComposer();
  };
  const name = actionName({ description: capability.description, capability: capability.id });

  const away = opened.tab !== activeTab.value;
  const ended = request !== undefined && !running.value;
  useEffect(() => {
    if (!ended) return;
    const own = entries.value.filter(({ seq }) => seq > (request ?? 0));
    const step = own.find((entry) => entry.step)?.step;
    // A problem after a step that ran must not invite a repeat.
    const failed = step ? step.status === "failed" : own.some(({ problem }) => problem);
    if (failed && sheet.current?.querySelector("[name^=input]")) setRequest(undefined);
    else chosenAction.value = undefined;
  }, [ended, request, entries, chosenAction]);

  useEffect(() => {
    // Run is never focused, so that the Enter that chose the action cannot also run it.
    (sheet.current?.querySelector<HTMLElement>("input, select, textarea") ?? sheet.current)?.focus();
    return () => {
      if (chosenAction.peek()?.capability === capability) chosenAction.value = undefined;
    };
  }, [capability, chosenAction]);

  const run = (data: FormData): void => {
    const input = inputOf(capability, form, data);
    if (busy.value || page?.tab !== activeTab.value || !page || !input) return;
    const params = { page: page.key, capability: capability.id, input };
    attempt(async () => {
      setRequest(await startRun([page.tab], (ref) => host.call("action/run", { ...ref, ...params })));
      focusComposer();
    });
  };

  const point = ({ key }: Page, filled: HTMLFormElement | null): void => {
    const record = new FormData(filled ?? undefined).get("record")?.toString();
    attempt(() => host.call("page/point", { page: key, detail: { capability: capability.id, record } }));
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
            <code>{visible(capability.id)}</code> · {siteName(opened.origin)}
          </p>
        </div>
        <IconButton icon="close" label={t.cancel} onClick={close} />
      </div>
      <Form class="sheet-form" onSubmit={run}>
        <div class="sheet-body stack">
          {capability.record && page && (
            <RowPicker key={page.key} page={page} capability={capability} words={argument} />
          )}
          <SchemaFields form={form} />
          <Alert problem={problem} />
          {!page && (
            <p class="notice tone-warn" role="status">
              {t.actions.pageLeft}
            </p>
          )}
        </div>
        <div class="sheet-foot">
          <EffectBadge effect={capability.effect} />
          {page?.embedded && page.announcement.features?.includes("point") && (
            <button
              type="button"
              class="button quiet"
              onClick={({ currentTarget }) => point(page, currentTarget.form)}
            >
              {t.site.showWhere}
            </button>
          )}
          <button type="submit" class="button primary" disabled={running.value || !page}>
            {t.run}
          </button>
        </div>
      </Form>
    </section>
  );
}
