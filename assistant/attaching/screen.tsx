import type { JSX } from "preact";
import { useAssistant } from "../context";
import { Elsewhere, Frame } from "../parts/frame";
import { t } from "../words/panel";
import { AttachCard } from "./card";

export function AttachScreen(): JSX.Element {
  const { activeSighting } = useAssistant().tabs;
  const sighting = activeSighting.value;
  return (
    <Frame title={t.attaching.screen}>
      <p class="muted">{sighting ? t.attaching.text : t.attaching.nothing}</p>
      {sighting && <AttachCard key={sighting.origin} sighting={sighting} />}
    </Frame>
  );
}

/** The way to the switch, wherever an empty conversation does not show it already. */
export function AttachNotice({ isEmpty }: { isEmpty: boolean }): JSX.Element | null {
  const { openScreen } = useAssistant().screens;
  const { activeSighting, activePages } = useAssistant().tabs;
  const sighting = activeSighting.value;
  if (!sighting) return null;
  const isAttached = sighting.state === "attached";
  if (isEmpty ? activePages.value.length === 0 : isAttached) return null;
  const text = isAttached ? t.attaching.attachedLine : t.attaching.title;
  return <Elsewhere text={text} onShow={() => openScreen({ name: "attach" })} />;
}
