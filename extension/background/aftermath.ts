// Adds to an invoke's response what only the browser knows: how a navigation ended, and whether a tab opened.
import { type Activity, type Arrival, isObject, type Page } from "../../protocol";
import { arrivalAt, eventually, POLL_MS, pause } from "../common/arrival";
import { type Landing, WEBMCP_INSTANCE } from "../common/ports";

const NEW_TAB_MS = 1000;
/** While one document replaces another, neither takes a script. */
const MOST_REFUSALS = 4;

/** An invoke that has been answered. */
export interface Answered {
  page: Page;
  frameId: number;
  documentId?: string;
  /** Where its document was going. */
  destination?: string;
  /** In Unix milliseconds. */
  sentAt: number;
  deadline: number;
  pages(): Page[];
}

let lastTabOpenedAt = 0;
chrome.tabs.onCreated.addListener(() => {
  lastTabOpenedAt = Date.now();
});

/** Waits for the document in the action's frame to be parsed. The browser's own error page takes no script. */
async function readFrame({ page, frameId }: Answered): Promise<[Landing, string] | undefined> {
  const target = { tabId: page.tab, frameIds: [frameId] };
  const results = await chrome.scripting
    .executeScript({ target, files: ["content/arrival.js"] })
    .catch(() => undefined);
  return results?.[0]?.result ? [results[0].result as Landing, results[0].documentId] : undefined;
}

async function arrive(
  call: Answered,
  isPost: boolean,
  landing: Landing,
  documentId: string,
): Promise<Arrival> {
  const announced = () => call.pages().find(({ key }) => key.startsWith(`${documentId}/`))?.key;
  const { origin, announcement } = call.page;
  const isWebMCP = announcement.instance === WEBMCP_INSTANCE;
  return arrivalAt(landing, { ...call, origin, isPost, isWebMCP, announced });
}

async function followDeparture(call: Answered, isPost: boolean): Promise<Arrival> {
  let refusals = 0;
  while (Date.now() < call.deadline) {
    await pause(POLL_MS);
    const tab = await chrome.tabs.get(call.page.tab).catch(() => undefined);
    if (!tab) return { ending: "lost" };
    const isLoading = tab.status === "loading";
    if (isLoading && call.pages().some(({ key }) => key === call.page.key)) continue;
    const [landing, documentId] = (await readFrame(call)) ?? [];
    if (!landing || !documentId) {
      if (!isLoading && ++refusals >= MOST_REFUSALS) return { ending: "lost" };
    } else if (documentId !== call.documentId) return arrive(call, isPost, landing, documentId);
    else if (!isLoading) return { ending: landing.wasStopped ? "lost" : "stayed" };
  }
  return { ending: "pending" };
}

/** Completes the response in place. */
export async function addAftermath(response: unknown, call: Answered): Promise<void> {
  if (!isObject(response) || !isObject(response.activity)) return;
  const activity = response.activity as Activity;
  // It names a page that the host will read, so it is never the page's to say.
  activity.arrival = undefined;
  if (
    activity.tab === "opened" &&
    !(await eventually(Date.now() + NEW_TAB_MS, () => lastTabOpenedAt >= call.sentAt))
  )
    activity.tab = "blocked";
  if (!activity.departure) return;
  const late = pause(call.deadline - Date.now()).then((): Arrival => ({ ending: "pending" }));
  activity.arrival = await Promise.race([followDeparture(call, activity.departure === "post"), late]);
}
