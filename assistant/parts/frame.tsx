import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useAssistant } from "../context";
import { HEADING } from "../state/focus";
import { Icon, IconButton } from "../ui/icon";
import { t } from "../words";

/** A line about something that goes on out of sight, and the way to it. */
export function Elsewhere({ text, onShow }: { text: string; onShow: () => void }): JSX.Element {
  return (
    <div class="notice elsewhere tone-accent" role="status">
      <Icon name="info" />
      <span class="grow">{text}</span>
      <button type="button" class="button small" onClick={onShow}>
        {t.show}
      </button>
    </div>
  );
}

/** A screen that opens over the conversation. */
export function Frame({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  const { goBack, goHome } = useAssistant().screens;
  const { focusHeading } = useAssistant().focus;
  const { questionWaiting } = useAssistant().conversation;
  useEffect(focusHeading, [focusHeading]);
  return (
    <>
      <header class="bar">
        <IconButton icon="back" label={t.back} onClick={goBack} />
        <h1 id={HEADING} class="grow clip" tabIndex={-1}>
          {title}
        </h1>
      </header>
      <main class="scroller">
        <div class="page stack">
          {questionWaiting.value && <Elsewhere text={t.questionWaiting} onShow={goHome} />}
          {children}
        </div>
      </main>
    </>
  );
}
