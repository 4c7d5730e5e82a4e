import type { JSX } from "preact";
import type { Mode, Permissions, Site } from "../../protocol";
import { useAssistant } from "../context";
import { Radios } from "../parts/form";
import { Elsewhere, Frame } from "../parts/frame";
import { ManagedBadge, ManagedNotice } from "../parts/managed";
import { Alert } from "../parts/problem";
import { IconButton } from "../ui/icon";
import { useAttempts, useLoaded } from "../ui/use-call";
import { visible } from "../ui/values";
import { t } from "../words/panel";

const MODES: Mode[] = ["standard", "ask", "readOnly"];

interface SiteProps {
  site: Site;
  everywhere: Mode;
  change: (call: Promise<Permissions>) => void;
}

function SiteCard({ site: { origin, mode, always, attach }, everywhere, change }: SiteProps): JSX.Element {
  const { host } = useAssistant();
  const { focusHeading } = useAssistant().focus;
  const { whyBlocked } = useAssistant().settings;
  const revoke = (capability?: string): void => {
    focusHeading();
    change(host.call("permission/revoke", { origin, capability }));
  };
  const disconnect = (): void => {
    focusHeading();
    change(host.call("permission/setAttach", { origin, attach: false }));
  };
  const blocked = whyBlocked({ origin });
  if (blocked) {
    return (
      <li class="card stack tight">
        <h3 class="row">
          <span class="grow">{origin}</span>
          <ManagedBadge text={t.policy.blocked} />
        </h3>
        <ManagedNotice off={blocked} />
        <div class="buttons">
          <button
            type="button"
            class="button small harmful"
            aria-label={t.sites.revokeOne(origin)}
            onClick={() => revoke()}
          >
            {t.sites.revoke}
          </button>
        </div>
      </li>
    );
  }
  return (
    <li class="card stack tight">
      <h3>{origin}</h3>
      <div class="row">
        <select
          class="input"
          aria-label={t.sites.modeOf(origin)}
          value={mode}
          onChange={(event) =>
            change(host.call("permission/setMode", { origin, mode: event.currentTarget.value as Mode }))
          }
        >
          {MODES.map((one) => (
            <option key={one} value={one}>
              {t.sites.modes[one].label}
            </option>
          ))}
        </select>
        <button
          type="button"
          class="button harmful fixed"
          aria-label={t.sites.revokeOne(origin)}
          onClick={() => revoke()}
        >
          {t.sites.revoke}
        </button>
      </div>
      {MODES.indexOf(everywhere) > MODES.indexOf(mode) && (
        <p class="note">{t.sites.stricter(t.sites.modes[everywhere].label)}</p>
      )}
      {attach && (
        <div class="row">
          <p class="note grow">{t.attaching.attachedLine}</p>
          <button
            type="button"
            class="button small"
            aria-label={t.attaching.disconnectFrom(origin)}
            onClick={disconnect}
          >
            {t.attaching.disconnect}
          </button>
        </div>
      )}
      {always?.length > 0 && (
        <>
          <h4 class="note">{t.sites.always}</h4>
          <ul class="grants">
            {always.map((capability) => (
              <li key={capability}>
                <code>{visible(capability)}</code>
                <IconButton
                  icon="close"
                  label={t.sites.revokeOne(capability)}
                  onClick={() => revoke(capability)}
                />
              </li>
            ))}
          </ul>
        </>
      )}
    </li>
  );
}

export function SitesScreen(): JSX.Element {
  const { host } = useAssistant();
  const { openScreen } = useAssistant().screens;
  const { managed, loadSettings, permissions } = useAssistant().settings;
  const loaded = useLoaded("", loadSettings);
  const { problem, attempt } = useAttempts();
  const change = (call: Promise<Permissions>): void => {
    const applied = call.then((changed) => {
      permissions.value = changed;
    });
    attempt(() => applied);
  };
  const all = permissions.value;
  return (
    <Frame title={t.sites.title}>
      <Alert problem={problem ?? loaded.problem} />
      {!!managed.value?.sources.length && (
        <Elsewhere text={t.policy.alsoApplies} onShow={() => openScreen({ name: "policy" })} />
      )}
      {all && (
        <>
          <div class="card">
            <Radios
              name="mode"
              legend={t.sites.everywhere}
              value={all.mode}
              options={t.sites.modes}
              onChange={(mode) => change(host.call("permission/setMode", { mode }))}
            />
          </div>
          <h2 class="label">{t.sites.allowed}</h2>
          {all.sites.length === 0 && <p class="muted">{t.sites.none}</p>}
          <ul class="stack">
            {all.sites.map((site) => (
              <SiteCard key={site.origin} site={site} everywhere={all.mode} change={change} />
            ))}
          </ul>
        </>
      )}
    </Frame>
  );
}
