import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Icon, IconButton } from "../../ui/icon";
import { focusHeading, HEADING } from "../focus";
import { questionWaiting } from "../state/conversation";
import { goBack, goHome } from "../state/screen";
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
  useEffect(focusHeading, []);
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
