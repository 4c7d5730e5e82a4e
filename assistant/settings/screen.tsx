import type { JSX } from "preact";
import { useAssistant } from "../context";
import { Frame } from "../parts/frame";
import { SmallButton } from "../parts/items";
import { ManagedBadge } from "../parts/managed";
import { Alert } from "../parts/problem";
import type { Platform } from "../platform";
import { Icon, type IconName } from "../ui/icon";
import { type LanguageChoice, languageChoice } from "../ui/language";
import { useLoaded } from "../ui/use-call";
import { t } from "../words/panel";

interface LinkProps {
  to: "model" | "sites" | "packs" | "sharing" | "inspector" | "policy";
  icon: IconName;
  detail?: string;
  isManaged?: boolean;
}

function ScreenLink({ to, icon, detail, isManaged }: LinkProps): JSX.Element {
  const { platform } = useAssistant();
  const { openScreen } = useAssistant().screens;
  const { activeTab } = useAssistant().tabs;
  const open = (): void =>
    to === "inspector" ? platform.openInspector?.(activeTab.value) : openScreen({ name: to });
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

function Shortcut({ read, change }: NonNullable<Platform["shortcut"]>): JSX.Element {
  const { value: shortcut } = useLoaded("", read);
  return (
    <section class="field" aria-labelledby="shortcut">
      <h2 id="shortcut" class="label">
        {t.settings.shortcut}
      </h2>
      <div class="row">
        <span class="grow">{shortcut ? <kbd>{shortcut}</kbd> : t.settings.noShortcut}</span>
        <SmallButton onClick={change}>{t.settings.changeShortcut}</SmallButton>
      </div>
    </section>
  );
}

export function SettingsScreen(): JSX.Element {
  const { platform } = useAssistant();
  const { managed, whyOff, loadSettings, permissions, status, isAllowed } = useAssistant().settings;
  const { sharing } = useAssistant().sharing;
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
        <ScreenLink
          to="sites"
          icon="shield"
          detail={allowed && t.sites.count(allowed.sites.filter(isAllowed).length)}
        />
        <ScreenLink to="packs" icon="layers" detail={t.packs.detail} isManaged={!!whyOff("allowUserPacks")} />
        <ScreenLink
          to="sharing"
          icon="plug"
          isManaged={!!whyOff("allowMcp")}
          detail={
            shared &&
            (shared.enabled ? t.sharing.on(shared.tabs.length, shared.clients.length) : t.sharing.off)
          }
        />
        {platform.openInspector && (
          <ScreenLink
            to="inspector"
            icon="pick"
            isManaged={!!whyOff("allowInspector")}
            detail={t.inspector.detail}
          />
        )}
        {!!managed.value?.sources.length && <ScreenLink to="policy" icon="lock" detail={t.policy.detail} />}
      </ul>
      <div class="card stack">
        <label class="field">
          <span class="label">{t.settings.language}</span>
          <select
            class="input"
            value={languageChoice.value}
            onChange={(event) => platform.chooseLanguage(event.currentTarget.value as LanguageChoice)}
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
        {platform.shortcut && <Shortcut {...platform.shortcut} />}
      </div>
      <p class="note colophon">Plingside {platform.release}</p>
    </Frame>
  );
}
