import type { Platform, Remembered, TabStrip } from "../../assistant/platform";
import { openShortcutSettings } from "./browsers";
import { chooseLanguage } from "./language";
import { ROLL_CALL } from "./ports";

function followTabs(windowId: number, onChange: (tabs: TabStrip) => void): () => void {
  let strip: TabStrip = { places: new Map() };
  const tell = (now: Partial<TabStrip>): void => {
    strip = { ...strip, ...now };
    onChange(strip);
  };
  const look = async (): Promise<void> => {
    const tabs = await chrome.tabs.query({});
    const places = tabs.map(
      ({ id = -1, index, windowId: own }) =>
        [id, { position: index + 1, isInOtherWindow: own !== windowId }] as const,
    );
    const active = tabs.find((tab) => tab.active && tab.windowId === windowId);
    tell({
      active: active?.id,
      address: active?.url,
      places: new Map(places),
    });
  };
  // It is told at once, so that a message that is sent now cannot go to the tab that was left.
  const activate = (activated: { tabId: number; windowId: number }): void => {
    if (activated.windowId !== windowId) return;
    tell({ active: activated.tabId });
    void look();
  };
  const update = (id: number, change: { status?: string }, { url }: chrome.tabs.Tab): void => {
    if (id === strip.active && change.status === "complete") tell({ address: url });
  };
  const { onActivated, onCreated, onRemoved, onMoved, onAttached, onUpdated } = chrome.tabs;
  const moves: chrome.events.Event<() => void>[] = [onCreated, onRemoved, onMoved, onAttached];
  onActivated.addListener(activate);
  onUpdated.addListener(update);
  for (const event of moves) event.addListener(look);
  void look();
  return () => {
    onActivated.removeListener(activate);
    onUpdated.removeListener(update);
    for (const event of moves) event.removeListener(look);
  };
}

/** The extension's own means, for an assistant that belongs to a window. */
export function extensionPlatform(windowId: number): Platform {
  const key = `panel.${windowId}`;
  return {
    logo: "/icons/icon.svg",
    release: chrome.runtime.getManifest().version,
    followTabs: (onChange) => followTabs(windowId, onChange),
    async showTab(tab) {
      const shown = await chrome.tabs.update(tab, { active: true });
      if (shown) await chrome.windows.update(shown.windowId, { focused: true });
    },
    openPage: (url) => void chrome.tabs.create({ url }),
    recall: async () => ((await chrome.storage.session.get(key))[key] ?? {}) as Remembered,
    remember: (now) => void chrome.storage.session.set({ [key]: now }),
    chooseLanguage,
    // The browser's own pages have no content script to answer.
    lookAgain: (tab) => void chrome.tabs.sendMessage(tab, ROLL_CALL).catch(() => {}),
    hasWaitingClient: async () => (await chrome.action.getBadgeText({})) !== "",
    // In a window of its own, so that the page stays in sight.
    openInspector: (tab) =>
      void chrome.windows.create({
        url: `/inspector/index.html?tab=${tab}`,
        type: "popup",
        width: 900,
        height: 640,
      }),
    shortcut: {
      read: async () =>
        (await chrome.commands.getAll()).find(({ name }) => name === "_execute_action")?.shortcut,
      change: openShortcutSettings,
    },
  };
}
