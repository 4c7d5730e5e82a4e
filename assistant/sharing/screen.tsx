import type { JSX } from "preact";
import { useId, useState } from "preact/hooks";
import type { Client, Sharing } from "../../protocol";
import { useAssistant } from "../context";
import { Frame } from "../parts/frame";
import { SmallButton } from "../parts/items";
import { ManagedBadge, ManagedNotice } from "../parts/managed";
import { Alert } from "../parts/problem";
import { onSingleClick } from "../ui/keys";
import { useAttempts, useLoaded } from "../ui/use-call";
import { visible } from "../ui/values";
import { worded } from "../words/message";
import { t } from "../words/panel";

function TabLine({ tab, onShare }: { tab: number; onShare: (origins: string[]) => void }): JSX.Element {
  const { tabName, originsOf } = useAssistant().tabs;
  const { whyTabBlocked } = useAssistant().settings;
  const { isReachable, sharedOrigins } = useAssistant().sharing;
  const about = useId();
  const shared = sharedOrigins(tab).length > 0;
  const origins = shared ? sharedOrigins(tab) : originsOf(tab);
  const blocked = whyTabBlocked(tab);
  return (
    <li class="row padded">
      <div id={about} class="grow">
        <p class="clip">{tabName(tab)}</p>
        <p class="note">{origins.join(", ")}</p>
        {blocked && <p class="note">{worded(blocked.message, blocked.phrase)}</p>}
        {shared && !blocked && !isReachable(tab) && <p class="note">{t.sharing.paused}</p>}
      </div>
      {blocked && !shared ? (
        <ManagedBadge text={t.policy.blocked} />
      ) : (
        <button
          type="button"
          class={`button small fixed ${shared ? "harmful" : ""}`}
          aria-describedby={about}
          onClick={onSingleClick(() => onShare(shared ? [] : origins))}
        >
          {shared ? t.sharing.unshare : t.sharing.share}
        </button>
      )}
    </li>
  );
}

function SetUp({ program }: { program: string }): JSX.Element {
  const snippet = JSON.stringify({ mcpServers: { plingside: { command: program, args: ["mcp"] } } }, null, 2);
  return (
    <section class="stack tight">
      <h2 class="heading">{t.sharing.setUp}</h2>
      <p class="note">{t.sharing.setUpHelp}</p>
      <pre class="card snippet">{snippet}</pre>
    </section>
  );
}

export function SharingScreen(): JSX.Element {
  const { host } = useAssistant();
  const { goHome } = useAssistant().screens;
  const { focusHeading } = useAssistant().focus;
  const { declaringTabs } = useAssistant().tabs;
  const { whyOff } = useAssistant().settings;
  const { resumeConversation } = useAssistant().conversation;
  const { adoptSharing, loadSharing, sharing } = useAssistant().sharing;
  const loaded = useLoaded("", loadSharing);
  const { busy, problem, attempt } = useAttempts();
  const change = (call: () => Promise<Sharing>): void => attempt(() => call().then(adoptSharing));

  // The box shows the person's choice while the host makes it.
  const [wanted, setWanted] = useState<boolean>();
  const enable = (enabled: boolean): void => {
    if (!busy) setWanted(enabled);
    attempt(() =>
      host
        .call("sharing/enable", { enabled })
        .then(adoptSharing)
        .finally(() => setWanted(undefined)),
    );
  };

  const clientLine = ({ name, conversation }: Client): JSX.Element => (
    <li key={conversation} class="row padded" aria-label={visible(name)}>
      <span class="grow clip">{visible(name)}</span>
      <SmallButton onClick={() => attempt(() => resumeConversation(conversation).then(goHome))}>
        {t.sharing.activity}
      </SmallButton>
      <SmallButton
        onClick={() => {
          focusHeading();
          change(() => host.call("sharing/disconnect", { conversation }));
        }}
      >
        {t.sharing.disconnect}
      </SmallButton>
    </li>
  );

  const now = sharing.value;
  const tabs = [...new Set([...declaringTabs.value, ...(now?.tabs ?? []).map(({ tab }) => tab)])];
  return (
    <Frame title={t.sharing.title}>
      <Alert problem={problem ?? loaded.problem} />
      <ManagedNotice off={whyOff("allowMcp")} />
      {!now && !loaded.loading && <SmallButton onClick={loaded.reload}>{t.reconnect}</SmallButton>}
      {now && (
        <div class="card stack tight">
          <label class="choice">
            <input
              type="checkbox"
              checked={wanted ?? now.enabled}
              disabled={!!whyOff("allowMcp")}
              aria-describedby="opens"
              onChange={(event) => enable(event.currentTarget.checked)}
            />
            <strong>{t.sharing.enable}</strong>
          </label>
          <p id="opens" class="note">
            {t.sharing.opens}
          </p>
        </div>
      )}
      {now?.enabled && (
        <>
          <section class="stack tight">
            <h2 class="heading">{t.sharing.tabs}</h2>
            <p class="note">{tabs.length > 0 ? t.sharing.tabsHelp : t.sharing.noTabs}</p>
            <ul class="list" hidden={tabs.length === 0}>
              {tabs.map((tab) => (
                <TabLine
                  key={tab}
                  tab={tab}
                  onShare={(origins) => change(() => host.call("sharing/share", { tab, origins }))}
                />
              ))}
            </ul>
          </section>
          <section class="stack tight">
            <h2 class="heading">{t.sharing.clients}</h2>
            <p class="note">{now.clients.length > 0 ? t.sharing.clientsHelp : t.sharing.noClients}</p>
            <ul class="list" hidden={now.clients.length === 0}>
              {now.clients.map(clientLine)}
            </ul>
          </section>
          <SetUp program={now.program} />
        </>
      )}
    </Frame>
  );
}
