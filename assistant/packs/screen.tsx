import type { JSX } from "preact";
import type { ListedPack } from "../../protocol";
import { useAssistant } from "../context";
import { download, readChosen, saveFile } from "../files";
import { shortHash } from "../format";
import { Frame } from "../parts/frame";
import { Item, SmallButton } from "../parts/items";
import { ManagedBadge, ManagedNotice } from "../parts/managed";
import { Alert } from "../parts/problem";
import { Icon } from "../ui/icon";
import { useAttempts, useLoaded } from "../ui/use-call";
import { visible } from "../ui/values";
import { worded } from "../words/message";
import { t } from "../words/panel";
import { words } from "./words";

function detailOf(listed: ListedPack): string {
  const { pack, off, shipped, exposed } = listed;
  if (off || !pack) return `${words.off}: ${off && worded(off.message, off.phrase)}`;
  return visible(
    shipped
      ? (pack.description ?? "")
      : [words.actionCount(exposed.actions.length), pack.match[0], shortHash(listed)].join(" · "),
  );
}

export function PacksScreen(): JSX.Element {
  const { host, screens, focus, settings } = useAssistant();
  const packs = useLoaded("", () => settings.loadSettings().then(() => host.call("pack/list", {})));
  const { problem, attempt } = useAttempts();
  const off = settings.whyOff("allowUserPacks");
  const review = (name: string) => () => screens.openScreen({ name: "reviewPack", source: { name } });

  const importFrom = (picker: HTMLInputElement): void => {
    const file = picker.files?.[0];
    // Choosing the same file again, once it is mended, must count as a change.
    picker.value = "";
    if (file)
      attempt(async () =>
        screens.openScreen({ name: "reviewPack", source: { file: await readChosen(file) } }),
      );
  };

  const fixed = (listed: ListedPack): JSX.Element => (
    <li key={listed.hash} class="item">
      <button type="button" class="item-open grow" disabled={!listed.pack} onClick={review(listed.name)}>
        <strong class="clip">{visible(listed.name)}</strong> <span class="note">{detailOf(listed)}</span>
      </button>
      {listed.managed ? <ManagedBadge /> : <Icon name="chevron" />}
    </li>
  );
  const own = (listed: ListedPack): JSX.Element => {
    const { name, text, pack } = listed;
    return (
      <Item
        key={name}
        title={visible(name)}
        detail={detailOf(listed)}
        onOpen={review(name)}
        onDelete={() =>
          attempt(() => host.call("pack/remove", { name }).then(packs.reload).then(focus.focusHeading))
        }
      >
        <SmallButton icon="download" onClick={() => download(name, "pack.json", "application/json", text)}>
          {words.export}
        </SmallButton>
        {pack && (
          <SmallButton onClick={() => attempt(() => host.call("pack/attributes", pack).then(saveFile))}>
            {words.attributes}
          </SmallButton>
        )}
      </Item>
    );
  };

  const added = packs.value?.filter(({ shipped }) => !shipped) ?? [];
  const shipped =
    packs.value?.filter((one) => one.shipped && !off && !added.some(({ name }) => name === one.name)) ?? [];
  return (
    <Frame title={t.packs.title}>
      <p class="note">{words.about}</p>
      {!off && (
        <div class="buttons">
          <SmallButton icon="pick" onClick={() => screens.openScreen({ name: "teach" })}>
            {t.packs.teach}
          </SmallButton>
          <label class="button small">
            <Icon name="upload" />
            {words.import}
            <input
              class="unseen"
              type="file"
              accept=".json"
              onChange={(event) => importFrom(event.currentTarget)}
            />
          </label>
        </div>
      )}
      <ManagedNotice off={off} />
      <Alert problem={problem ?? packs.problem} />
      {added.length > 0 && <ul class="list">{added.map((one) => (one.managed ? fixed(one) : own(one)))}</ul>}
      {shipped.length > 0 && (
        <section class="stack tight" aria-label={words.shipped}>
          <h2 class="label">{words.shipped}</h2>
          <ul class="list">{shipped.map(fixed)}</ul>
        </section>
      )}
    </Frame>
  );
}
