import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ModelCheck, ModelChoice, ModelInUse, Problem, Provider, Status } from "../../protocol";
import { hasCode } from "../../protocol/problem";
import { useAssistant } from "../context";
import { formatDuration } from "../format";
import { Form } from "../parts/form";
import { ManagedBadge } from "../parts/managed";
import { Alert } from "../parts/problem";
import { Icon } from "../ui/icon";
import { useAttempts, useLoaded } from "../ui/use-call";
import { worded } from "../words/message";
import { t } from "../words/panel";
import { ModelPicker } from "./model-picker";
import { useModelTest } from "./use-model-test";

function Checked({ check }: { check: ModelCheck }): JSX.Element {
  return (
    <p class={`notice tone-${check.callsTools ? "good" : "warn"}`}>
      <Icon name={check.callsTools ? "check" : "alert"} />
      {check.callsTools ? t.model.works(formatDuration(check.latencyMs)) : t.model.noTools}
    </p>
  );
}

/** A missing list is no failure: the person can type the name, and the test gives the full remedy. */
function unlistedWords(problem: Problem): string {
  const hint = problem.hintPhrase ? worded(problem.hint, problem.hintPhrase) : "";
  return `${hasCode(problem, "model_unlisted") ? t.model.unlisted : worded(problem.message, problem.phrase)} ${hint}`;
}

interface Props {
  provider: Provider;
  /** The model in use, if it is this provider's. */
  current?: ModelInUse;
  onSaved: (saved: Status) => void;
}

/** The key lives in this form alone, until the host takes it. */
export function ProviderForm({ provider, current, onSaved }: Props): JSX.Element {
  const { host } = useAssistant();
  const { managed, whyOff } = useAssistant().settings;
  const fixed = managed.value;
  const takesKey = !whyOff("allowUserKeys") && !fixed?.givesKey;
  const [typed, setTyped] = useState({
    baseUrl: current?.baseUrl ?? fixed?.baseUrl ?? provider.baseUrl,
    apiKey: "",
    model: current?.model ?? "",
  });
  // Models are listed for a finished address and key, never for a half-typed one.
  const [listedFor, setListedFor] = useState({ baseUrl: typed.baseUrl, apiKey: "" });
  const test = useModelTest();
  const saving = useAttempts();
  const problem = test.problem ?? saving.problem;

  const hasKey = !!current?.keySource && current.baseUrl === typed.baseUrl.trim();
  const choiceOf = ({ baseUrl, apiKey }: typeof listedFor): ModelChoice => ({
    provider: provider.id,
    baseUrl: baseUrl.trim(),
    apiKey: apiKey.trim() || undefined,
  });
  const listable =
    listedFor.baseUrl !== "" && (!provider.needsKey || !takesKey || hasKey || listedFor.apiKey !== "");
  const models = useLoaded(JSON.stringify(listedFor), async () =>
    listable ? host.call("model/list", choiceOf(listedFor)) : undefined,
  );
  const choice = { ...choiceOf(typed), model: typed.model.trim() };

  function edit(change: Partial<typeof typed>): void {
    setTyped({ ...typed, ...change });
    test.cancel();
  }
  const list = (): void => setListedFor({ baseUrl: typed.baseUrl, apiKey: typed.apiKey });
  const toggleTest = (event: MouseEvent): void => {
    if (event.detail > 1) return;
    if (test.isRunning) test.cancel();
    else if ((event.currentTarget as HTMLButtonElement).form?.reportValidity()) test.start(choice);
  };
  const save = (): void => {
    test.cancel();
    saving.attempt(() => host.call("model/save", choice).then(onSaved));
  };

  return (
    <Form onSubmit={save}>
      <label class="field">
        <span class="label">
          {t.model.address} {fixed?.provider && <ManagedBadge />}
        </span>
        <input
          class="input"
          inputMode="url"
          disabled={!!fixed?.provider}
          required
          autocomplete="off"
          spellcheck={false}
          placeholder={provider.example}
          value={typed.baseUrl}
          onInput={(event) => edit({ baseUrl: event.currentTarget.value })}
          onBlur={list}
        />
      </label>
      <div class="field">
        <label class="label" for="key">
          {t.model.key}{" "}
          {takesKey ? !provider.needsKey && <span class="note">{t.model.optional}</span> : <ManagedBadge />}
        </label>
        <input
          id="key"
          class="input"
          type="password"
          disabled={!takesKey}
          autocomplete="off"
          aria-describedby="key-help"
          placeholder={hasKey ? t.model.keyKept : undefined}
          value={typed.apiKey}
          onInput={(event) => edit({ apiKey: event.currentTarget.value })}
          onBlur={list}
        />
        <span id="key-help" class="note" hidden={!takesKey}>
          {t.model.keyHelp}
        </span>
      </div>
      <ModelPicker
        loading={listable && models.loading}
        models={fixed?.models ?? models.value}
        isManaged={!!fixed?.models}
        value={typed.model}
        onChange={(model) => edit({ model })}
      />
      <div class="buttons">
        <button type="button" class="button grow" onClick={toggleTest}>
          {test.isRunning && <Icon name="spinner" />}
          {test.isRunning ? t.model.cancelTest : t.model.test}
        </button>
        <button type="submit" class="button primary grow" aria-busy={saving.busy}>
          {t.model.save}
        </button>
      </div>
      {/* Under the buttons, since leaving a field lists models, and a button must not move during its click. */}
      <div role="status">
        {test.check ? (
          <Checked check={test.check} />
        ) : (
          models.problem &&
          !problem && (
            <div class="row">
              <p class="note grow">{unlistedWords(models.problem)}</p>
              <button type="button" class="button small fixed" onClick={models.reload}>
                {t.model.listAgain}
              </button>
            </div>
          )
        )}
      </div>
      <Alert problem={problem} />
    </Form>
  );
}
