import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ModelInUse, Provider, Status } from "../../protocol";
import { useAssistant } from "../context";
import { Frame } from "../parts/frame";
import { ManagedBadge } from "../parts/managed";
import { Alert } from "../parts/problem";
import { Icon } from "../ui/icon";
import { useLoaded } from "../ui/use-call";
import { t } from "../words/panel";
import { LocalModels } from "./local-model";
import { ProviderForm } from "./provider-form";

function InUse({ model }: { model: ModelInUse }): JSX.Element {
  return (
    <div class={`notice tone-${model.overridden ? "warn" : "accent"}`}>
      <Icon name="chip" />
      <div class="grow">
        <strong>{t.model.inUse(model.model)}</strong>
        <p class="note">{model.baseUrl}</p>
        {model.keySource && <p class="note">{t.model.keySources[model.keySource]}</p>}
        {model.overridden && <p>{t.model.overridden}</p>}
      </div>
    </div>
  );
}

function ProviderOptions({ label, providers }: { label: string; providers: Provider[] }): JSX.Element {
  return (
    <optgroup label={label}>
      {providers.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </optgroup>
  );
}

export function ModelScreen(): JSX.Element {
  const { host, trouble } = useAssistant();
  const { currentScreen, goHome } = useAssistant().screens;
  const { managed, loadSettings, status } = useAssistant().settings;
  const loaded = useLoaded("", () => loadSettings().then(() => host.call("model/providers", {})));
  const [chosen, setChosen] = useState<string>();
  const [savedUnused, setSavedUnused] = useState(false);
  const inUse = status.value?.model;
  const fixed = managed.value?.provider;
  const providers = loaded.value ?? [];
  const provider = providers.find(({ id }) => id === (fixed ?? chosen ?? inUse?.provider));

  const onSaved = (saved: Status): void => {
    status.value = saved;
    trouble.value = undefined;
    if (saved.model?.overridden) setSavedUnused(true);
    else if (!saved.problem && currentScreen().name === "model") goHome();
  };

  return (
    <Frame title={t.model.title}>
      <Alert problem={loaded.problem ?? status.value?.problem} />
      {inUse && <InUse model={inUse} />}
      {loaded.value && (
        <>
          <section class="stack tight" aria-labelledby="connect">
            <h2 id="connect" class="heading">
              {t.model.connect}
            </h2>
            <div class="card stack">
              <div class="field">
                <label class="label" for="provider">
                  {t.model.provider} {fixed && <ManagedBadge />}
                </label>
                <select
                  id="provider"
                  class="input"
                  disabled={!!fixed}
                  value={provider?.id ?? ""}
                  onChange={(event) => setChosen(event.currentTarget.value)}
                >
                  <option value="">{t.model.chooseProvider}</option>
                  <ProviderOptions label={t.model.local} providers={providers.filter(({ local }) => local)} />
                  <ProviderOptions
                    label={t.model.remote}
                    providers={providers.filter(({ local }) => !local)}
                  />
                </select>
              </div>
              {provider && (
                <ProviderForm
                  key={`${provider.id} ${managed.value?.baseUrl}`}
                  provider={provider}
                  current={inUse?.provider === provider.id ? inUse : undefined}
                  onSaved={onSaved}
                />
              )}
              {savedUnused && <p role="status">{t.model.savedUnused}</p>}
            </div>
          </section>
          {!fixed && !managed.value?.models && <LocalModels providers={providers} onSaved={onSaved} />}
          <p class="note colophon">
            {t.model.configPath} <code>{status.value?.configPath}</code>
          </p>
        </>
      )}
    </Frame>
  );
}
