// What the worker does to tabs: their icon, and reaching content scripts that have no port.
import type { Opening, TabRef } from "../../protocol";
import { ROLL_CALL } from "../common/ports";

// A frozen or busy tab never answers, and must not hold up the rest.
const ROLL_CALL_MS = 300;

const LOOKS_MS = [0, 300, 1500, 4000];

// A tab can close at any moment, and the browser's own pages take no script.
const ignore = (): void => {};

export function showIcon(tabId: number, ready: boolean): void {
  const name = ready ? "icon" : "idle";
  const path = { 16: `/icons/${name}-16.png`, 32: `/icons/${name}-32.png` };
  chrome.action.setIcon({ tabId, path }).catch(ignore);
  chrome.action.setTitle({ tabId, title: chrome.i18n.getMessage(ready ? "ready" : "idle") }).catch(ignore);
}

/** Counts, on the icon of every tab, the MCP clients that wait for the person. */
export function showWaiting(count: number): void {
  void chrome.action.setBadgeBackgroundColor({ color: "#b45309" });
  void chrome.action.setBadgeText({ text: count > 0 ? String(count) : "" });
}

const withoutHash = (url = ""): string | undefined => url.split("#")[0];

/** Loads an address afresh, in a tab or in a new one. */
export async function openAddress({ tab, url }: Opening): Promise<TabRef> {
  if (!tab) return { tab: (await chrome.tabs.create({ url })).id ?? 0 };
  const shown = (await chrome.tabs.get(tab)).url;
  if (shown !== url || !url.includes("#")) await chrome.tabs.update(tab, { url });
  // Going to a fragment of the same page loads nothing.
  if (url.includes("#") && withoutHash(shown) === withoutHash(url)) await chrome.tabs.reload(tab);
  return { tab };
}

async function eachTab(visit: (tabId: number) => Promise<unknown>): Promise<void> {
  const tabs = await chrome.tabs.query({ discarded: false });
  await Promise.allSettled(tabs.map(({ id }) => id !== undefined && visit(id)));
}

export async function callRoll(): Promise<void> {
  await Promise.race([
    eachTab((tabId) => chrome.tabs.sendMessage(tabId, ROLL_CALL)),
    new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MS)),
  ]);
}

/** Has a tab that has just loaded look for the signs of upstream Pling, which an app shows once it has started. */
export function lookSoon(tabId: number): void {
  for (const delay of LOOKS_MS)
    setTimeout(() => chrome.tabs.sendMessage(tabId, ROLL_CALL).catch(ignore), delay);
}

/** The manifest's content script reaches only documents that load after the extension. */
export function injectIntoOpenTabs(): Promise<void> {
  return eachTab((tabId) =>
    chrome.scripting.executeScript({ target: { tabId, allFrames: true }, files: ["content/main.js"] }),
  );
}

/** Loads an adapter into one document, and gives what it returns. */
export async function inject(
  adapter: "webmcp" | "upstream" | "witness" | "packs/main",
  tabId: number,
  documentId: string,
  world: "ISOLATED" | "MAIN",
): Promise<unknown> {
  const target = { tabId, documentIds: [documentId] };
  const files = [`content/${adapter}.js`];
  const results = await chrome.scripting
    .executeScript({ target, files, world, injectImmediately: true })
    .catch(ignore);
  return results?.[0]?.result;
}
