// Gets site packs into their documents. Only the sites that the host names are given any script for it.
import type { AppliedPack, PackAsker } from "../../protocol";
import { isFirefox } from "../common/browsers";
import { PACKS_EVENT } from "../common/ports";
import { inject } from "./tabs";

const ASK = "content/packs/ask.js";
const SCRIPTS = [
  { id: "packs-early", js: ["content/packs/early.js"], world: "MAIN" },
  { id: "packs-ask", js: [ASK], world: "ISOLATED" },
] as const;

// A tab can close at any moment.
const ignore = (): void => {};

/** The browser remembers these scripts, so a pack works in its next run with no host started before. */
export async function setPackSites(given: string[]): Promise<void> {
  // Firefox takes no port in a pattern.
  const sites = isFirefox ? [...new Set(given.map((site) => site.replace(/:\d+\/\*$/, "/*")))] : given;
  const [known] = await chrome.scripting.getRegisteredContentScripts();
  const before = known?.matches ?? [];
  if (before.toSorted().join() !== sites.toSorted().join()) {
    if (known) await chrome.scripting.unregisterContentScripts();
    const where = {
      matches: sites,
      allFrames: true,
      matchOriginAsFallback: true,
      runAt: "document_start",
    } as const;
    if (sites.length > 0)
      await chrome.scripting.registerContentScripts(
        SCRIPTS.map((one) => ({ ...one, js: [...one.js], ...where })),
      );
  }
  if (before.length + sites.length === 0) return;
  for (const { id: tabId = 0 } of await chrome.tabs.query({ url: [...before, ...sites], discarded: false }))
    chrome.scripting
      .executeScript({ target: { tabId, allFrames: true }, files: [ASK], injectImmediately: true })
      .catch(ignore);
}

/** Answers a document that asks for its packs. Its origin is the browser's word. */
export async function givePacks(
  url: string,
  { tab, documentId, origin, frameId }: chrome.runtime.MessageSender,
  ask: (asker: PackAsker) => Promise<AppliedPack[]>,
): Promise<void> {
  if (tab?.id === undefined || !documentId || !origin || origin === "null") return;
  const packs = await ask({
    origin,
    url: url.slice(0, 4096),
    top: frameId ? tab.url?.slice(0, 4096) : undefined,
  });
  const target = { tabId: tab.id, documentIds: [documentId] };
  const tell = async () => {
    const [answer] = await chrome.scripting.executeScript({
      target,
      world: "MAIN",
      injectImmediately: true,
      args: [PACKS_EVENT, JSON.stringify(packs)],
      // The runtime, if it is there, says so by preventing the event.
      func: (type, detail) => !document.dispatchEvent(new CustomEvent(type, { detail, cancelable: true })),
    });
    return answer?.result;
  };
  if ((await tell()) || packs.length === 0) return;
  await inject("packs/main", tab.id, documentId, "MAIN");
  await tell();
}
