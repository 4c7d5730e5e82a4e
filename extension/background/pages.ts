// The announcing pages of all tabs, and the way to each. Where a page is comes from the browser alone.
import type { Announcement, BoundRequest, Page, Problem } from "../../protocol";
import { NO_PAGE, PAGE_GONE, ProblemError } from "../../protocol/problem";
import { type FromContent, isAttachedInstance, type ToContent, WEBMCP_INSTANCE } from "../common/ports";
import { addAftermath } from "./aftermath";
import { inject } from "./tabs";

const MOST_PAGES_IN_A_TAB = 16;

// A page chooses its address, up to 2 MiB of it, and every list of pages carries it.
const LONGEST_URL = 4096;

// How long past its expiry a request's answer is still passed on.
const GRACE_MS = 10_000;

// The host must hear how far a navigation got before it gives up on the request.
const REPORT_MS = 2000;
const LONGEST_NAVIGATION_MS = 30_000;

type Routed = Extract<ToContent, { event: "request" }>["detail"];

interface Answer {
  response: unknown;
  destination?: string;
}

interface Waiting {
  port: chrome.runtime.Port;
  request: BoundRequest;
  key: string;
  settle: (answer: Answer | { problem: Problem }) => void;
}

const bounded = (url: string, origin: string): string => (url.length > LONGEST_URL ? `${origin}/` : url);

export class Pages {
  private readonly pages = new Map<string, { page: Page; port: chrome.runtime.Port }>();
  private readonly waiting = new Map<string, Waiting>();
  /** The documents that have been given the witness. Messages to them wait until it is there. */
  private readonly witnessed = new WeakMap<chrome.runtime.Port, Promise<unknown>>();

  /** `onChange` follows a tab's list of pages, and `onContentChange` what one of them declares. */
  constructor(
    private readonly onChange: (tab: number) => void,
    private readonly onContentChange: (key: string) => void,
  ) {}

  /** A page's own runtime comes before its WebMCP tools, whichever announced first. */
  list(): Page[] {
    const rank = ({ announcement }: Page): number => Number(announcement.instance === WEBMCP_INSTANCE);
    return [...this.pages.values()].map(({ page }) => page).sort((a, b) => rank(a) - rank(b));
  }

  adopt(port: chrome.runtime.Port): void {
    port.onMessage.addListener((message: FromContent) => {
      if ("announcements" in message) this.update(port, message.announcements);
      else if ("changed" in message) {
        for (const [key, entry] of this.pages) if (entry.port === port) this.onContentChange(key);
      } else if ("id" in message && this.waiting.get(message.id)?.port === port) {
        this.waiting.get(message.id)?.settle(message);
      }
    });
    port.onDisconnect.addListener(() => this.drop(port));
  }

  /** Follows a title or an address that changed within the same document. */
  retitle(tab: chrome.tabs.Tab): void {
    const pages = this.list().filter((page) => page.tab === tab.id);
    for (const page of pages) {
      page.title = tab.title ?? page.title;
      if (page.top && tab.url?.startsWith(`${page.origin}/`)) page.url = bounded(tab.url, page.origin);
    }
    if (pages[0]) this.onChange(pages[0].tab);
  }

  async request(key: string, request: BoundRequest): Promise<unknown> {
    const { page, port } = this.pages.get(key) ?? {};
    if (!page || !port) throw new ProblemError(NO_PAGE);
    const { frameId = 0, documentId } = port.sender ?? {};
    // With the first read, so that it knows the page's habits by the first action, and does not delay it.
    if (documentId && !this.witnessed.has(port))
      this.witnessed.set(port, inject("witness", page.tab, documentId, "MAIN"));
    if (request.request.method !== "invoke") return (await this.exchange(key, port, request)).response;
    const isForeign = !page.announcement.features?.includes("witness") || undefined;
    const sentAt = Date.now();
    const { response, destination } = await this.exchange(key, port, { ...request, isForeign });
    const deadline = Math.min(
      (request.expiresAt ?? Infinity) - REPORT_MS,
      Date.now() + LONGEST_NAVIGATION_MS,
    );
    const pages = () => this.list();
    await addAftermath(response, { page, frameId, documentId, destination, sentAt, deadline, pages });
    return response;
  }

  private exchange(key: string, port: chrome.runtime.Port, request: Routed): Promise<Answer> {
    const { id } = request.request;
    return new Promise((resolve, reject) => {
      const timer = setTimeout(
        () => {
          this.send(key, { event: "forget", detail: { id } });
          settle({ problem: PAGE_GONE });
        },
        (request.expiresAt ?? Date.now()) - Date.now() + GRACE_MS,
      );
      const settle: Waiting["settle"] = (answer) => {
        clearTimeout(timer);
        this.waiting.delete(id);
        if ("problem" in answer) reject(new ProblemError(answer.problem));
        else resolve(answer);
      };
      this.waiting.set(id, { port, request, key, settle });
      this.send(key, { event: "request", detail: request });
    });
  }

  send(key: string, message: ToContent): void {
    const port = this.pages.get(key)?.port;
    const loading = port && this.witnessed.get(port);
    if (loading) void loading.then(() => this.pages.get(key)?.port.postMessage(message));
    else port?.postMessage(message);
  }

  /** With the host gone, nobody would record an action that started late. */
  cancelAll(): void {
    for (const [id, { key, request }] of this.waiting) {
      if (this.pages.get(key)?.page.announcement.features?.includes("cancel")) {
        this.send(key, { event: "cancel", detail: { instance: request.instance, id } });
      }
    }
  }

  /** Replaces the pages of one document. Those that stay keep their places, and their latest address. */
  private update(port: chrome.runtime.Port, announcements: Announcement[]): void {
    const { tab, frameId, documentId, origin, url = "" } = port.sender ?? {};
    // A sandboxed frame has no origin that the person could allow.
    if (tab?.id === undefined || !origin || origin === "null") return;
    const wanted = new Map(announcements.map((one) => [`${documentId}/${one.instance ?? ""}`, one]));
    for (const [key, entry] of this.pages)
      if (entry.port === port && !wanted.has(key)) this.pages.delete(key);
    const where = {
      tab: tab.id,
      top: frameId === 0,
      origin,
      url: bounded(url, origin),
      title: tab.title ?? "",
    };
    for (const [key, announcement] of wanted) {
      const known = this.pages.get(key)?.page;
      const isFull = this.list().filter((page) => page.tab === tab.id).length >= MOST_PAGES_IN_A_TAB;
      if (!known && !where.top && isFull) continue;
      const attached = isAttachedInstance(announcement.instance) || undefined;
      this.pages.set(key, { page: { ...where, ...known, key, announcement, attached }, port });
    }
    this.onChange(tab.id);
  }

  private drop(port: chrome.runtime.Port): void {
    // Reading it keeps the browser from logging a port that closed into the back/forward cache.
    void chrome.runtime.lastError;
    this.update(port, []);
    for (const request of this.waiting.values())
      if (request.port === port) request.settle({ problem: PAGE_GONE });
  }
}
