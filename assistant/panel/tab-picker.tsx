import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { useAssistant } from "../context";
import { pathOf, siteName } from "../format";
import { Elsewhere } from "../parts/frame";
import { ManagedBadge } from "../parts/managed";
import type { AssistantState } from "../state";
import { Icon, IconButton } from "../ui/icon";
import { onEscape } from "../ui/keys";
import { t } from "../words/panel";

async function setTabUsed({ host, conversation }: AssistantState, tab: number, used: boolean): Promise<void> {
  const { running, taskTabs, addedTabs, conversationId } = conversation;
  const changed = (tabs: number[]): number[] => [...tabs.filter((id) => id !== tab), ...(used ? [tab] : [])];
  if (running.value) {
    const tabs = changed(taskTabs.value);
    await host.call("task/setTabs", { conversation: conversationId.value, tabs });
    taskTabs.value = tabs;
  }
  addedTabs.value = changed(addedTabs.value);
}

function useUsedTabs(): number[] {
  const { running, taskTabs } = useAssistant().conversation;
  const { nextTabs } = useAssistant().runs;
  return running.value ? taskTabs.value : nextTabs.value;
}

/** Names the tabs that the running task, or else the next one, uses. */
export function TabsButton(): JSX.Element {
  const { isPickingTabs } = useAssistant().composer;
  const open = isPickingTabs.value;
  const onClick = (): void => {
    isPickingTabs.value = !open;
  };
  useEffect(
    () => () => {
      isPickingTabs.value = false;
    },
    [isPickingTabs],
  );
  const { tabName } = useAssistant().tabs;
  const [first, ...others] = useUsedTabs();
  return (
    <button
      type="button"
      class="tool"
      aria-expanded={open}
      title={t.tabs.title}
      onClick={onClick}
      onKeyDown={open ? onEscape(onClick) : undefined}
    >
      <Icon name="page" />
      <span class="unseen">{t.tabs.label} </span>
      <span class="clip">{first === undefined ? t.tabs.none : tabName(first)}</span>
      {others.length > 0 && <span class="badge tone-accent"> +{others.length}</span>}
    </button>
  );
}

/** Under a conversation: where its task is if the person has switched away, or that this tab is of no use. */
export function TabNotice(): JSX.Element | null {
  const { tabName, activeSighting, activePages, activeTab, showTab } = useAssistant().tabs;
  const { running, taskTabs } = useAssistant().conversation;
  if (!running.value) {
    return activePages.value.length > 0 || activeSighting.value ? null : (
      <p class="notice fixed">
        <Icon name="info" />
        {t.undeclared.title}
      </p>
    );
  }
  const [first] = taskTabs.value;
  if (first === undefined || taskTabs.value.includes(activeTab.value ?? -1)) return null;
  return <Elsewhere text={t.tabs.away(tabName(first))} onShow={() => showTab(first)} />;
}

export function TabPicker(): JSX.Element | null {
  const { report, composer, focus } = useAssistant();
  const { tabName, pagesOf, activeTab, declaringTabs } = useAssistant().tabs;
  const { whyTabBlocked } = useAssistant().settings;
  const { running } = useAssistant().conversation;
  const app = useAssistant();
  const used = useUsedTabs();
  if (!composer.isPickingTabs.value) return null;
  const onClose = (): void => {
    focus.focusComposer();
    composer.isPickingTabs.value = false;
  };
  const fixed = running.value ? used[0] : activeTab.value;
  const tabs = [...new Set([...declaringTabs.value, ...used])];
  return (
    <section class="sheet" aria-label={t.tabs.title} onKeyDown={onEscape(onClose)}>
      <div class="sheet-head">
        <div class="grow">
          <h2>{t.tabs.title}</h2>
          <p class="note">{tabs.length > 1 ? t.tabs.help : t.tabs.noOthers}</p>
        </div>
        <IconButton icon="close" label={t.dismiss} onClick={onClose} />
      </div>
      <div class="sheet-body">
        {tabs.map((tab) => (
          <label key={tab} class="choice">
            <input
              type="checkbox"
              defaultChecked={used.includes(tab)}
              key={used.includes(tab) && tab === fixed}
              disabled={tab === fixed || (!!whyTabBlocked(tab) && !used.includes(tab))}
              onChange={({ currentTarget: box }) =>
                setTabUsed(app, tab, box.checked).catch((error: unknown) => {
                  box.checked = !box.checked;
                  report(error);
                })
              }
            />
            <span class="grow">
              <span class="clip">{tabName(tab)}</span>{" "}
              <span class="note clip">
                {pagesOf(tab)
                  .map(({ origin, url, top }) => siteName(origin) + (top ? pathOf(url) : ""))
                  .filter((address, index, all) => all.indexOf(address) === index)
                  .join(", ")}
              </span>
            </span>
            {whyTabBlocked(tab) && <ManagedBadge text={t.policy.blocked} />}
          </label>
        ))}
      </div>
    </section>
  );
}
