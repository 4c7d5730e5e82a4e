import type { JSX } from "preact";
import { AttachNotice } from "../attaching/screen";
import { Elsewhere } from "../parts/frame";
import { Icon, IconButton } from "../ui/icon";
import { t } from "../words/panel";
import { usePanel } from "./state";
import { TabNotice } from "./tab-picker";

/** Says where a damaged database went. */
function KeptDatabase(): JSX.Element | null {
  const { keptDatabase } = usePanel();
  const { focusComposer } = usePanel().focus;
  if (!keptDatabase.value) return null;
  const dismiss = (): void => {
    keptDatabase.value = undefined;
    focusComposer();
  };
  return (
    <div class="notice tone-good fixed" role="status">
      <Icon name="check" />
      <p class="grow">
        {t.damage.kept} <code>{keptDatabase.value}</code>
      </p>
      <IconButton icon="close" label={t.dismiss} onClick={dismiss} />
    </div>
  );
}

export function Notices(): JSX.Element {
  const { isTryingPack, conversation, screens } = usePanel();
  const isEmpty = conversation.entries.value.length === 0;
  return (
    <>
      {!isEmpty && <TabNotice />}
      <AttachNotice isEmpty={isEmpty} />
      {isTryingPack.value && (
        <Elsewhere text={t.packs.trying} onShow={() => screens.openScreen({ name: "teach" })} />
      )}
      <KeptDatabase />
    </>
  );
}
