// The router between pages, panels and the host. It decides nothing and may be stopped at any moment.
import type { SurfaceResponse } from "../../protocol";
import type { Method, Params } from "../../protocol/client";
import { problemOf } from "../../protocol/problem";
import { openPanelFromIcon } from "../common/browsers";
import { paced } from "../common/paced";
import { Peer } from "../common/peer";
import { ASK_FOR_PACKS, HOST_LOST, LOAD_WEBMCP, PAGE_PORT, PANEL_PORT } from "../common/ports";
import { Host } from "./host";
import { followManagedPolicy } from "./managed";
import { givePacks, setPackSites } from "./packs";
import { Pages } from "./pages";
import { probe } from "./probe";
import { Sightings } from "./sightings";
import { callRoll, inject, injectIntoOpenTabs, lookSoon, openAddress, showIcon, showWaiting } from "./tabs";
import { addressOf, teach } from "./teach";

const panels = new Map<chrome.runtime.Port, Peer>();
const publishers = new Map<number, () => void>();
const pages = new Pages(publishSoon, (page) => tellHost("browser/changed", { page, detail: {} }));
const sightings = new Sightings(() => pages.list(), publishSoon);
const host = new Host(serveHost, loseHost);
const sendPolicy = followManagedPolicy((policy) => {
  // Only the host knows the sites of an administrator's packs. Once started, it is sent the policy.
  if (policy.values.packs && !host.current()) host.start().catch(console.error);
  else tellHost("browser/policy", policy);
});
const rollCall = callRoll();
/** Pages pay for a look only while someone waits for it: a panel, a command, or a host that has attached before. */
let mayAttach = false;
showWaiting(0);

function tellPanels<M extends Method>(method: M, params: Params<M>): void {
  for (const panel of panels.values()) panel.notify(method, params);
}

function tellHost<M extends Method>(method: M, params: Params<M>): void {
  host.current()?.then(
    (peer) => peer.notify(method, params),
    () => {}, // Whoever started the host is told why it failed.
  );
}

/** Each tab has its own pace, so that one which changes without end holds up no other. */
function publishSoon(tab: number): void {
  const publisher = publishers.get(tab) ?? paced(() => publish(tab));
  publishers.set(tab, publisher);
  publisher();
}

function publish(tab: number): void {
  showIcon(
    tab,
    pages.list().some((page) => page.tab === tab),
  );
  void rollCall.then(() => {
    tellPanels("browser/pages", pages.list());
    tellPanels("browser/sightings", sightings.list());
  });
  tellHost("browser/pages", pages.list());
  tellHost("browser/sightings", sightings.list());
}

function serveHost(peer: Peer): void {
  peer.handle("browser/request", async ({ page, detail }) => {
    const response = await pages.request(page, detail);
    // The host reads the page that an action led to, and the paced list may not have told of it yet.
    if ((response as SurfaceResponse).activity?.arrival) peer.notify("browser/pages", pages.list());
    return response;
  });
  peer.handle("browser/cancel", ({ page, detail }) => pages.send(page, { event: "cancel", detail }));
  peer.handle("browser/highlight", ({ page, detail }) => pages.send(page, { event: "highlight", detail }));
  peer.handle("browser/attach", (attachment) => {
    mayAttach ||= attachment.attach;
    return sightings.obey(attachment);
  });
  peer.handle("browser/open", openAddress);
  peer.handle("browser/probe", (request) => probe(request, pages.list()));
  peer.handle("browser/packSites", setPackSites);
  peer.handle("browser/address", addressOf);
  peer.handle("browser/teach", (teaching) => teach(teaching, pages.list()));
  peer.handle("conversation/entry", (event) => tellPanels("conversation/entry", event));
  peer.handle("local/progress", (progress) => tellPanels("local/progress", progress));
  peer.handle("sharing/changed", (sharing) => {
    showWaiting(sharing.clients.filter((client) => client.waiting).length);
    tellPanels("sharing/changed", sharing);
  });
  peer.handle("policy/changed", (managed) => tellPanels("policy/changed", managed));
  sendPolicy();
  peer.notify("browser/pages", pages.list());
  peer.notify("browser/sightings", sightings.list());
}

function loseHost(): void {
  pages.cancelAll();
  showWaiting(0);
  for (const port of panels.keys()) port.postMessage(HOST_LOST);
}

function adoptPanel(port: chrome.runtime.Port): void {
  let hasTried = false;
  const panel = new Peer(
    (message) => port.postMessage(message),
    async (method, params) => {
      await rollCall;
      hasTried ||= method === "pack/try";
      const peer = await host.start();
      // A host that has set its database aside is of no further use.
      return peer.call(method, params).finally(() => method === "data/reset" && host.letGo());
    },
  );
  panels.set(port, panel);
  port.onMessage.addListener((message) => panel.receive(message));
  port.onDisconnect.addListener(() => {
    panels.delete(port);
    // A pack that was only being tried goes with its panel.
    if (hasTried)
      host
        .current()
        ?.then((peer) => peer.call("pack/try", []))
        .catch(() => {});
    panel.close({ code: "panel_closed", message: "The panel was closed." });
  });
  void rollCall.then(() => {
    panel.notify("browser/sightings", sightings.list());
    panel.notify("browser/pages", pages.list());
  });
}

const isOurs = (sender?: chrome.runtime.MessageSender): boolean => sender?.origin === location.origin;

chrome.runtime.onConnect.addListener((port) => {
  if (port.name === PAGE_PORT) {
    pages.adopt(port);
    sightings.adopt(port);
  } else if (port.name === PANEL_PORT && isOurs(port.sender)) adoptPanel(port);
});

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  if (message === LOAD_WEBMCP && sender.tab?.id !== undefined && sender.documentId) {
    void inject("webmcp", sender.tab.id, sender.documentId, "ISOLATED");
  }
  if (typeof message?.[ASK_FOR_PACKS] === "string") {
    // With no host there is no pack, and the panel says why when it is used.
    givePacks(message[ASK_FOR_PACKS], sender, async (asker) =>
      (await host.start()).call("browser/packsFor", asker),
    ).catch(() => {});
  }
  if (message !== "wake" || !isOurs(sender)) return false;
  mayAttach = true;
  host.start().then(
    () => respond({}),
    (error) => respond(problemOf(error)),
  );
  return true;
});

chrome.tabs.onUpdated.addListener((id, change, tab) => {
  if (change.status === "complete" && (mayAttach || panels.size > 0)) lookSoon(id);
  if (change.title || change.url) pages.retitle(tab);
});

chrome.tabs.onRemoved.addListener((tab) => publishers.delete(tab));
chrome.runtime.onInstalled.addListener(injectIntoOpenTabs);
openPanelFromIcon();
