// Runs in every frame. Until a page offers something, it only listens, and looks when it is told to.
import { type Announcement, readAnnouncement, readDetail } from "../../protocol";
import { modelContext } from "../../runtime/webmcp-api";
import { paced } from "../common/paced";
import {
  ATTACHED_INSTANCE,
  type FromContent,
  isAttachedInstance,
  LOAD_WEBMCP,
  PAGE_PORT,
  ROLL_CALL,
  type Signs,
  type ToContent,
  WEBMCP_INSTANCE,
} from "../common/ports";
import { dispatch, forgetAll, relay } from "./binding";
import { hasOptedOut, hasSigns } from "./signs";
import { world } from "./world";

const MOST_INSTANCES = 8;

// However often a page says that it changed, the host hears of it at most this often.
const CHANGED_MS = 250;

const announcements = new Map<string | undefined, Announcement>();
let port: chrome.runtime.Port | undefined;
let changeIsDue = false;
/** On its way into the back/forward cache a document still hears messages, and must open no port. */
let hasLeft = false;
/** Whether the page has ever announced a surface itself, and whether it has had WebMCP tools. */
let [hasOwnSurface, hasTools] = [false, false];
let signs: Signs | false = false;

const hasNews = (): boolean => announcements.size > 0 || signs !== false;

function connect(): void {
  if (port || hasLeft || !hasNews()) return;
  document.addEventListener("prerenderingchange", connect);
  // A port does not survive the back/forward cache, and says nothing when it dies there.
  addEventListener("pagehide", leave);
  addEventListener("pageshow", comeBack);
  // A prerendered document is not yet what the person sees, and a reloaded extension leaves orphans.
  if ((document as { prerendering?: boolean }).prerendering || !chrome.runtime?.id) return;
  port = chrome.runtime.connect({ name: PAGE_PORT });
  port.onMessage.addListener((message: ToContent) =>
    message.event === "detach" ? detach() : relay(message, send),
  );
  port.onDisconnect.addListener(disconnect);
  sendNews();
}

const sendNews = (): void => send({ announcements: [...announcements.values()], signs });
const report = paced(() => (port ? sendNews() : connect()));

function disconnect(): void {
  port?.disconnect();
  port = undefined;
  forgetAll();
}

function leave(event: Event): void {
  if (!event.isTrusted) return;
  hasLeft = true;
  disconnect();
}

function comeBack(): void {
  hasLeft = false;
  connect();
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
  if (announcement.instance === WEBMCP_INSTANCE) hasTools = true;
  else if (!isAttachedInstance(announcement.instance)) hasOwnSurface = true;
  look();
  report();
}

function withdraw(instance: unknown): void {
  if (announcements.delete(instance as string)) report();
}

function detach(): void {
  withdraw(ATTACHED_INSTANCE);
  dispatch("detach", { instance: ATTACHED_INSTANCE });
}

/** A page that offers a surface has chosen what agents may do, so it is never attached to. */
function look(): void {
  const now =
    !hasOwnSurface && !hasTools && (signs !== false || hasSigns()) && (hasOptedOut() ? "optedOut" : "found");
  if (now !== "found" && [...announcements.keys()].some(isAttachedInstance)) detach();
  if (now === signs) return;
  signs = now;
  report();
}

function loadWebMCP(): void {
  modelContext()?.removeEventListener("toolchange", loadWebMCP);
  if (chrome.runtime?.id) void chrome.runtime.sendMessage(LOAD_WEBMCP);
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
  document.addEventListener("pling:withdraw", (event) => {
    withdraw(readDetail(event)?.instance);
    look();
  });
  modelContext()?.addEventListener("toolchange", loadWebMCP);
  chrome.runtime.onMessage.addListener((message, _sender, respond) => {
    if (message !== ROLL_CALL) return;
    if (document.readyState !== "loading") look();
    if (!hasNews()) return;
    connect();
    respond();
  });
  // At document_start the root is still empty; otherwise the page may have announced already.
  // A query that finds nothing spares every page the making of an element's wrapper classes.
  if (!document.querySelector(":root>*")) return;
  dispatch("discover", {});
  modelContext()
    ?.getTools()
    .then(
      (tools) => tools.length > 0 && loadWebMCP(),
      () => {},
    );
}

// On install, a loading page can get this script both from the manifest and from the worker.
if (world.plingsideIsLive?.() !== true) {
  const { runtime } = chrome;
  world.plingsideIsLive = () => Boolean(runtime.id);
  world.plingsideHasOwnSurface = () => hasOwnSurface;
  start();
}
