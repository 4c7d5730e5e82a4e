import type { JSX } from "preact";
import { IconButton } from "../../ui/icon";
import { AttachNotice } from "../attaching/screen";
import { Composer } from "../composer/composer";
import { TabNotice } from "../composer/tab-picker";
import { focusComposer } from "../focus";
import { Elsewhere } from "../parts/frame";
import {
  conversationId,
  entries,
  leftRunning,
  resumeConversation,
  switchConversation,
} from "../state/conversation";
import { report } from "../state/host";
import { openScreen } from "../state/screen";
import { isReachable } from "../state/sharing";
import { activeTab } from "../state/tabs";
import { t } from "../words";
import { Trouble } from "./remedies";
import { Transcript } from "./transcript";
import { useFollowEnd } from "./use-follow-end";
import { Welcome } from "./welcome";

function startNew(): void {
  switchConversation();
  focusComposer();
}

export function ConversationScreen(): JSX.Element {
  const all = entries.value;
  const urgent = all.findLast(({ kind }) => kind === "request" || kind === "question");
  const scroller = useFollowEnd(urgent && `${conversationId.value} ${urgent.seq}`);
  const [left] = leftRunning.value;
  return (
    <>
      <header class="bar">
        <h1 class="grow clip">{all[0]?.text ?? t.conversation}</h1>
        <IconButton icon="compose" label={t.newConversation} onClick={startNew} />
        <IconButton icon="clock" label={t.history.title} onClick={() => openScreen({ name: "history" })} />
        <IconButton icon="recipe" label={t.recipes.title} onClick={() => openScreen({ name: "recipes" })} />
        <IconButton
          icon="settings"
          label={t.settings.title}
          onClick={() => openScreen({ name: "settings" })}
        />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <main class="scroller" ref={scroller} tabIndex={0}>
        <div class="page" key={conversationId.value}>
          {all.length === 0 && <Welcome />}
          <Transcript />
        </div>
      </main>
      <footer class="dock">
        {left && <Elsewhere text={t.leftRunning} onShow={() => resumeConversation(left).catch(report)} />}
        {all.length > 0 && <TabNotice />}
        <AttachNotice isEmpty={all.length === 0} />
        {isReachable(activeTab.value) && (
          <Elsewhere text={t.sharing.thisTab} onShow={() => openScreen({ name: "sharing" })} />
        )}
        <Trouble />
        <Composer />
      </footer>
    </>
  );
}
