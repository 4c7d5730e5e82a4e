import type { JSX } from "preact";
import { Composer } from "../composer/composer";
import { useAssistant } from "../context";
import { Elsewhere, Scroller } from "../parts/frame";
import { useShellParts } from "../shell";
import { IconButton } from "../ui/icon";
import { t } from "../words";
import { Trouble } from "./remedies";
import { Transcript } from "./transcript";
import { useFollowEnd } from "./use-follow-end";

export function ConversationScreen(): JSX.Element {
  const { report, platform } = useAssistant();
  const { Buttons, Welcome, Notices } = useShellParts();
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
        <Buttons />
      </header>
      <Scroller scrollerRef={scroller} tabIndex={0}>
        <div class="page" key={conversationId.value}>
          {all.length === 0 && <Welcome />}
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
        {Notices && <Notices />}
        {isReachable(activeTab.value) && (
          <Elsewhere text={t.sharing.thisTab} onShow={() => openScreen({ name: "sharing" })} />
        )}
        <Trouble />
        <Composer />
      </footer>
    </>
  );
}
