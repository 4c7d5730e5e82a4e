// Runs in every frame. Until a page announces itself, it only listens.
import { type Announcement, readAnnouncement, readDetail } from "../../protocol";
import { type FromContent, PAGE_PORT, ROLL_CALL, type ToContent } from "../shared/ports";
import { dispatch, forgetAll, relay } from "./binding";

const MOST_INSTANCES = 8;

// However often a page says that it changed, the host hears of it at most this often.
const CHANGED_MS = 250;

const announcements = new Map<string | undefined, Announcement>();
let port: chrome.runtime.Port | undefined;
let changeIsDue = false;

function connect(): void {
  // A prerendered document is not yet what the person sees, and a reloaded extension leaves orphans.
  if (port || announcements.size === 0 || (document as { prerendering?: boolean }).prerendering) return;
  if (!chrome.runtime?.id) return;
  port = chrome.runtime.connect({ name: PAGE_PORT });
  port.onMessage.addListener((message: ToContent) => relay(message, send));
  port.onDisconnect.addListener(disconnect);
  for (const announcement of announcements.values()) send({ announcement });
}

function disconnect(): void {
  port?.disconnect();
  port = undefined;
  forgetAll();
}

function send(message: FromContent): void {
  port?.postMessage(message);
}

function hear(event: Event): void {
  const announcement = readAnnouncement(readDetail(event));
  if (!announcement) return;
  const known = announcements.get(announcement.instance);
  if (known ? JSON.stringify(known) === JSON.stringify(announcement) : announcements.size >= MOST_INSTANCES)
    return;
  announcements.set(announcement.instance, announcement);
  if (port) send({ announcement });
  else connect();
}

function hearChange(): void {
  if (changeIsDue || !port) return;
  changeIsDue = true;
  setTimeout(() => {
    changeIsDue = false;
    send({ changed: true });
  }, CHANGED_MS);
}

function start(): void {
  document.addEventListener("pling:changed", hearChange);
  document.addEventListener("pling:announce", hear);
  document.addEventListener("prerenderingchange", connect);
  // A port does not survive the back/forward cache, and says nothing when it dies there.
  addEventListener("pagehide", (event) => event.isTrusted && disconnect());
  addEventListener("pageshow", connect);
  chrome.runtime.onMessage.addListener((message, _sender, respond) => {
    if (message !== ROLL_CALL || announcements.size === 0) return;
    connect();
    respond();
  });
  // At document_start the root is still empty; otherwise the page may have announced already.
  if (document.documentElement?.firstElementChild) dispatch("discover", {});
}

// On install, a loading page can get this script both from the manifest and from the worker.
const world = globalThis as { plingsideIsLive?: () => boolean };
if (world.plingsideIsLive?.() !== true) {
  const { runtime } = chrome;
  world.plingsideIsLive = () => Boolean(runtime.id);
  start();
}
