import type { JSX } from "preact";
import { useAssistant } from "../assistant/context";
import { Starters } from "../assistant/conversation/starters";
import { CloseButton } from "../assistant/parts/frame";
import type { ShellParts } from "../assistant/shell";
import { IconButton } from "../assistant/ui/icon";
import { t } from "../assistant/words";
import { ShareScreen } from "./share-screen";

function Buttons(): JSX.Element {
  const { openScreen } = useAssistant().screens;
  const { embedding } = useAssistant().platform;
  return (
    <>
      {embedding?.gateway.value?.mayShare && (
        <IconButton icon="plug" label={t.site.share.title} onClick={() => openScreen({ name: "sharing" })} />
      )}
      <CloseButton />
    </>
  );
}

function Welcome(): JSX.Element {
  const gateway = useAssistant().platform.embedding?.gateway.value;
  const declares = useAssistant().tabs.activePages.value.length > 0;
  const text = !declares ? t.site.undeclared : gateway && !gateway.hasModel ? t.site.noModel : t.site.welcome;
  return (
    <div class="welcome" data-declares={declares}>
      <div class="stack tight">
        <h2>{declares ? t.welcome.title : t.undeclared.title}</h2>
        <p class="muted">{text}</p>
      </div>
      {gateway?.hasModel && <Starters />}
    </div>
  );
}

/** `mcp` is the address that an outside agent is given. */
export const siteParts = (mcp: string): ShellParts => ({
  screen: ({ name }) => (name === "sharing" ? <ShareScreen url={mcp} /> : undefined),
  Buttons,
  Welcome,
});
