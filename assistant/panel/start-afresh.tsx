import type { JSX } from "preact";
import { SmallButton } from "../parts/items";
import { t } from "../words/panel";
import { usePanel } from "./state";

/** The way on from a damaged database. The host keeps the file, so nothing is lost by pressing it. */
export function StartAfresh(): JSX.Element {
  const { host, report, keptDatabase, conversation, screens } = usePanel();
  const reset = async (): Promise<void> => {
    screens.goHome();
    keptDatabase.value = (await host.call("data/reset", {})).path;
    conversation.switchConversation();
    await conversation.reconnect();
  };
  return (
    <>
      <p class="note">{t.damage.warning}</p>
      <div class="buttons">
        <SmallButton onClick={() => reset().catch(report)}>{t.damage.startAfresh}</SmallButton>
      </div>
    </>
  );
}
