import type { JSX } from "preact";
import { AttachNotice } from "../attaching/screen";
import { Composer } from "../composer/composer";
import { TabNotice } from "../composer/tab-picker";
import { useAssistant } from "../context";
import { CloseButton, Elsewhere, Scroller } from "../parts/frame";
import { IconButton } from "../ui/icon";
import { t } from "../words";
import { KeptDatabase, Trouble } from "./remedies";
import { Transcript } from "./transcript";
import { useFollowEnd } from "./use-follow-end";
import { SiteWelcome, Welcome } from "./welcome";

function ShellButtons(): JSX.Element {
  const { openScreen } = useAssistant().screens;
  const { embedding } = useAssistant().platform;
  return embedding ? (
    <>
      {embedding.gateway.value?.mayShare && (
        <IconButton icon="plug" label={t.site.share.title} onClick={() => openScreen({ name: "sharing" })} />
      )}
      <CloseButton />
    </>
  ) : (
    <>
      <IconButton icon="recipe" label={t.recipes.title} onClick={() => openScreen({ name: "recipes" })} />
      <IconButton icon="settings" label={t.settings.title} onClick={() => openScreen({ name: "settings" })} />
    </>
  );
}

export function ConversationScreen(): JSX.Element {
  const { report, platform, isTryingPack } = useAssistant();
  const { openScreen } = useAssistant().screens;
  const { focusComposer } = useAssistant().focus;
  const { activeTab } = useAssistant().tabs;
  const { conversationId, entries, resumeConversation, switchConversation } = useAssistant().conversation;
  const { elsewhere } = useAssistant().tasks;
  const { isReachable } = useAssistant().sharing;
  const all = entries.value;
  const urgent = all.findLast(({ kind }) => kind === "request" || kind === "question");
  const scroller = useFollowEnd(urgent && `${conversationId.value} ${urgent.seq}`);
  const [other] = elsewhere.value;
  const startNew = (): void => {
    switchConversation();
    focusComposer();
  };
  return (
    <>
      <header class="bar">
        <h1 class="grow clip">{all[0]?.text ?? (platform.embedding ? t.site.name : t.conversation)}</h1>
        <IconButton icon="compose" label={t.newConversation} onClick={startNew} />
        <IconButton icon="clock" label={t.history.title} onClick={() => openScreen({ name: "history" })} />
        <ShellButtons />
      </header>
      <Scroller scrollerRef={scroller} tabIndex={0}>
        <div class="page" key={conversationId.value}>
          {all.length === 0 && (platform.embedding ? <SiteWelcome /> : <Welcome />)}
          <Transcript />
        </div>
      </Scroller>
      <footer class="dock">
        {other && (
          <Elsewhere
            text={other.waiting ? t.waitingElsewhere : t.leftRunning}
            onShow={() => resumeConversation(other.conversation).catch(report)}
          />
        )}
        {all.length > 0 && <TabNotice />}
        <AttachNotice isEmpty={all.length === 0} />
        {isReachable(activeTab.value) && (
          <Elsewhere text={t.sharing.thisTab} onShow={() => openScreen({ name: "sharing" })} />
        )}
        {isTryingPack.value && (
          <Elsewhere text={t.packs.trying} onShow={() => openScreen({ name: "teach" })} />
        )}
        <KeptDatabase />
        <Trouble />
        <Composer />
      </footer>
    </>
  );
}
