import type { ComponentChildren, JSX, Ref } from "preact";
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

export function CloseButton(): JSX.Element | null {
  const { embedding } = useAssistant().platform;
  return embedding?.isFloating.value ? (
    <IconButton icon="close" label={t.site.close} onClick={embedding.close} />
  ) : null;
}

interface ScrollerProps {
  children: ComponentChildren;
  scrollerRef?: Ref<HTMLElement>;
  /** 0 lets the keyboard scroll what may hold no control. */
  tabIndex?: number;
}

/** A screen's middle. A page that shows the assistant has a main part of its own. */
export function Scroller({ children, scrollerRef, tabIndex }: ScrollerProps): JSX.Element {
  const Tag = useAssistant().platform.embedding ? "section" : "main";
  return (
    <Tag class="scroller" ref={scrollerRef} tabIndex={tabIndex}>
      {children}
    </Tag>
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
        <CloseButton />
      </header>
      <Scroller>
        <div class="page stack">
          {questionWaiting.value && <Elsewhere text={t.questionWaiting} onShow={goHome} />}
          {children}
        </div>
      </Scroller>
    </>
  );
}
