import type { JSX } from "preact";
import { Icon, IconButton } from "../../ui/icon";
import { onEscape } from "../focus";
import { siteName, tabName } from "../format";
import { Elsewhere } from "../parts/frame";
import { running, taskTabs } from "../state/conversation";
import { report } from "../state/host";
import { nextTabs, setTabUsed } from "../state/run";
import { activeSighting } from "../state/sightings";
import { activePages, activeTab, declaringTabs, originsOf, showTab } from "../state/tabs";
import { t } from "../words";

const usedTabs = (): number[] => (running.value ? taskTabs.value : nextTabs.value);

/** Names the tabs that the running task, or else the next one, uses. */
export function TabsButton({ open, onClick }: { open: boolean; onClick: () => void }): JSX.Element {
  const [first, ...others] = usedTabs();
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
  return <Elsewhere text={t.tabs.away(tabName(first))} onShow={() => showTab(first).catch(report)} />;
}

export function TabPicker({ onClose }: { onClose: () => void }): JSX.Element {
  const used = usedTabs();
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
              disabled={tab === fixed}
              onChange={({ currentTarget: box }) =>
                setTabUsed(tab, box.checked).catch((error: unknown) => {
                  box.checked = !box.checked;
                  report(error);
                })
              }
            />
            <span class="grow">
              <span class="clip">{tabName(tab)}</span>{" "}
              <span class="note">{originsOf(tab).map(siteName).join(", ")}</span>
            </span>
          </label>
        ))}
      </div>
    </section>
  );
}
