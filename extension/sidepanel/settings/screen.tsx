import type { JSX } from "preact";
import { openShortcutSettings } from "../../common/browsers";
import { Icon, type IconName } from "../../ui/icon";
import { chooseLanguage, type LanguageChoice, languageChoice } from "../../ui/language";
import { useLoaded } from "../../ui/use-call";
import { Frame } from "../parts/frame";
import { SmallButton } from "../parts/items";
import { ManagedBadge } from "../parts/managed";
import { Alert } from "../parts/problem";
import { managed, whyOff } from "../state/policy";
import { openScreen } from "../state/screen";
import { loadSettings, permissions, status } from "../state/settings";
import { sharing } from "../state/sharing";
import { activeTab } from "../state/tabs";
import { t } from "../words";

interface LinkProps {
  to: "model" | "sites" | "sharing" | "inspector" | "policy";
  icon: IconName;
  detail?: string;
  isManaged?: boolean;
}

/** In a window of its own, so that the page stays in sight. */
function openInspector(): void {
  const url = `/inspector/index.html?tab=${activeTab.value}`;
  void chrome.windows.create({ url, type: "popup", width: 900, height: 640 });
}

function ScreenLink({ to, icon, detail, isManaged }: LinkProps): JSX.Element {
  const open = () => (to === "inspector" ? openInspector() : openScreen({ name: to }));
  return (
    <li>
      <button type="button" class="screen-link row" onClick={open} disabled={to === "inspector" && isManaged}>
        <Icon name={icon} />
        <span class="grow">
          <strong>{t[to].title}</strong> <span class="note clip">{detail}</span>
        </span>
        {isManaged && <ManagedBadge />}
        <Icon name="chevron" />
      </button>
    </li>
  );
}

function Shortcut(): JSX.Element {
  const { value: commands } = useLoaded("", () => chrome.commands.getAll());
  const shortcut = commands?.find(({ name }) => name === "_execute_action")?.shortcut;
  return (
    <section class="field" aria-labelledby="shortcut">
      <h2 id="shortcut" class="label">
        {t.settings.shortcut}
      </h2>
      <div class="row">
        <span class="grow">{shortcut ? <kbd>{shortcut}</kbd> : t.settings.noShortcut}</span>
        <SmallButton onClick={openShortcutSettings}>{t.settings.changeShortcut}</SmallButton>
      </div>
    </section>
  );
}

export function SettingsScreen(): JSX.Element {
  const { problem } = useLoaded("", loadSettings);
  const shared = sharing.value;
  const allowed = permissions.value;
  return (
    <Frame title={t.settings.title}>
      <Alert problem={problem} />
      <ul class="list">
        <ScreenLink
          to="model"
          icon="chip"
          isManaged={!!(managed.value?.provider ?? managed.value?.models)}
          detail={status.value && (status.value.model?.model ?? t.noModel.title)}
        />
        <ScreenLink to="sites" icon="shield" detail={allowed && t.sites.count(allowed.sites.length)} />
        <ScreenLink
          to="sharing"
          icon="plug"
          isManaged={!!whyOff("allowMcp")}
          detail={
            shared &&
            (shared.enabled ? t.sharing.on(shared.tabs.length, shared.clients.length) : t.sharing.off)
          }
        />
        <ScreenLink
          to="inspector"
          icon="pick"
          isManaged={!!whyOff("allowInspector")}
          detail={t.inspector.detail}
        />
        {!!managed.value?.sources.length && <ScreenLink to="policy" icon="lock" detail={t.policy.detail} />}
      </ul>
      <div class="card stack">
        <label class="field">
          <span class="label">{t.settings.language}</span>
          <select
            class="input"
            value={languageChoice.value}
            onChange={(event) => chooseLanguage(event.currentTarget.value as LanguageChoice)}
          >
            <option value="auto">{t.settings.browserLanguage}</option>
            <option value="en" lang="en">
              English
            </option>
            <option value="zh-CN" lang="zh-CN">
              简体中文
            </option>
          </select>
        </label>
        <Shortcut />
      </div>
      <p class="note colophon">Plingside {chrome.runtime.getManifest().version}</p>
    </Frame>
  );
}
