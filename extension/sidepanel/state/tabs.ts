import { computed, signal } from "@preact/signals";
import type { Page } from "../../../protocol";
import { host } from "./host";

/** Every announcing page of every tab. */
export const pages = signal<Page[]>([]);
export const activeTab = signal<number | undefined>(undefined);

/** A tab's pages, the top frame's first. */
export const pagesOf = (tab: number | undefined): Page[] =>
  pages.value.filter((page) => page.tab === tab).sort((a, b) => Number(b.top) - Number(a.top));

export const activePages = computed(() => pagesOf(activeTab.value));
export const declaringTabs = computed(() => [...new Set(pages.value.map((page) => page.tab))]);

const firstPages = Promise.withResolvers<void>();

host.on("browser/pages", (all) => {
  pages.value = all;
  firstPages.resolve();
});

/** Follows a window's active tab. Resolves once its pages are known. */
export async function followTabs(windowId: number): Promise<void> {
  chrome.tabs.onActivated.addListener((activated) => {
    if (activated.windowId === windowId) activeTab.value = activated.tabId;
  });
  const [tab] = await chrome.tabs.query({ active: true, windowId });
  activeTab.value = tab?.id;
  await firstPages.promise;
}

export async function showTab(tab: number): Promise<void> {
  const shown = await chrome.tabs.update(tab, { active: true });
  if (shown) await chrome.windows.update(shown.windowId, { focused: true });
}

export const originsOf = (tab: number): string[] => [...new Set(pagesOf(tab).map(({ origin }) => origin))];
