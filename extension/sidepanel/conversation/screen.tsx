import type { JSX } from "preact";
import { IconButton } from "../../ui/icon";
import { Composer } from "../composer/composer";
import { focusComposer } from "../focus";
import { Alert } from "../problem";
import { conversationId, entries, reconnect, switchConversation } from "../state/conversation";
import { isHostProblem, report, trouble } from "../state/host";
import { t } from "../words";
import { Transcript } from "./transcript";
import { useFollowEnd } from "./use-follow-end";
import { Welcome } from "./welcome";

function Trouble(): JSX.Element {
  const problem = trouble.value;
  const dismiss = (): void => {
    trouble.value = undefined;
    focusComposer();
  };
  const retry = (): void => {
    focusComposer();
    reconnect().catch(report);
  };
  return (
    <Alert problem={problem} onDismiss={dismiss}>
      {problem && isHostProblem(problem) && (
        <div class="buttons">
          <button type="button" class="button small" onClick={retry}>
            {t.reconnect}
          </button>
        </div>
      )}
    </Alert>
  );
}

export function ConversationScreen(): JSX.Element {
  const all = entries.value;
  const scroller = useFollowEnd(all.findLast(({ kind }) => kind === "request" || kind === "question")?.seq);
  const startNew = (): void => {
    switchConversation();
    focusComposer();
  };
  return (
    <>
      <header class="bar">
        <h1 class="grow clip">{all[0]?.text ?? "Plingside"}</h1>
        <IconButton icon="compose" label={t.newConversation} onClick={startNew} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <main class="scroller" ref={scroller} tabIndex={0}>
        <div class="page" key={conversationId.value}>
          {all.length === 0 && <Welcome />}
          <Transcript />
        </div>
      </main>
      <footer class="dock">
        <Trouble />
        <Composer />
      </footer>
    </>
  );
}
