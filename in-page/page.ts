// This document as the gateway's browser: it does what the extension's content script and worker do for a tab.
import { randomId } from "../assistant/random";
import type { Peer } from "../extension/common/peer";
import { dispatch } from "../extension/content/binding";
import { installWitness } from "../extension/content/witness/witness";
import {
  type Announcement,
  type BoundPoint,
  type Page,
  type Pointed,
  type Ready,
  readAnnouncement,
  readDetail,
} from "../protocol";
import { NO_PAGE, PAGE_GONE, ProblemError } from "../protocol/problem";
import { exchange, Invokes } from "./invokes";

/** The gateway gives every visitor's tab this number. */
export const TAB = 1;
const MOST_INSTANCES = 8;
const POINT_MS = 8000;

interface Listeners {
  onPages(pages: Page[]): void;
  /** An action is about to run, and may take the focus. */
  onInvoke(): void;
  onPointed(control: Element): void;
}

export class ThisPage {
  readonly #id = randomId();
  readonly #announcements = new Map<string, Announcement>();
  readonly #invokes: Invokes;
  #peer?: Peer;
  #published?: string;
  /** How far this device's clock is ahead of the gateway's. */
  #skew = 0;

  constructor(
    private readonly listeners: Listeners,
    signal: AbortSignal,
  ) {
    this.#invokes = new Invokes(() => this.list()[0]?.key, signal);
    document.addEventListener("pling:announce", (event) => this.#hear(event), { signal });
    const withdraw = (event: Event): void => {
      this.#announcements.delete(this.#keyOf(readDetail(event)?.instance));
      this.#publish();
    };
    document.addEventListener("pling:withdraw", withdraw, { signal });
    const { navigation = window } = globalThis as { navigation?: EventTarget };
    for (const type of ["currententrychange", "popstate"])
      navigation.addEventListener(type, () => this.#publish(), { signal });
    installWitness();
    dispatch("discover", {});
  }

  list(): Page[] {
    const where = { tab: TAB, top: true, embedded: true, origin, url: location.href, title: document.title };
    return [...this.#announcements].map(([key, announcement]) => ({ ...where, key, announcement }));
  }

  /** Answers a connection's requests. Gives what to call when it is ready. */
  serve(peer: Peer): (ready: Ready) => void {
    peer.handle("browser/request", async ({ page, detail }) => {
      const announcement = this.#announcements.get(page);
      if (!announcement) throw new ProblemError(NO_PAGE);
      const request = { ...detail, expiresAt: detail.expiresAt && detail.expiresAt + this.#skew };
      if (request.request.method !== "invoke") return this.#reply((await exchange(request)).response);
      this.listeners.onInvoke();
      const isForeign = !announcement.features?.includes("witness") || undefined;
      return this.#reply(await this.#invokes.run({ ...request, isForeign }));
    });
    peer.handle("browser/recall", async ({ page, detail }) => {
      const answer = this.#invokes.recall(detail.id);
      // Only the document that it was sent to knows that it never came.
      if (!answer) throw new ProblemError(page.startsWith(this.#id) ? NO_PAGE : PAGE_GONE);
      return this.#reply(await answer);
    });
    peer.handle("browser/cancel", ({ detail }) => dispatch("cancel", detail));
    peer.handle("browser/highlight", ({ detail }) => dispatch("highlight", detail));
    peer.handle("browser/point", ({ detail }) => this.#point(detail));
    return ({ now, resumed }) => {
      [this.#peer, this.#published, this.#skew] = [peer, undefined, Date.now() - now];
      if (!resumed) this.#invokes.cancelAll();
      this.#publish();
    };
  }

  #keyOf = (instance: unknown): string => `${this.#id}/${instance ?? ""}`;

  #hear(event: Event): void {
    const announcement = readAnnouncement(readDetail(event));
    // What the extension's own adapters announce is not the site's offer.
    if (!announcement || announcement.instance?.startsWith("plingside-")) return;
    const key = this.#keyOf(announcement.instance);
    if (this.#announcements.has(key) || this.#announcements.size < MOST_INSTANCES)
      this.#announcements.set(key, announcement);
    this.#publish();
  }

  /** The gateway must know the address that an answer comes from. */
  #reply(response: unknown): unknown {
    this.#publish();
    return response;
  }

  #publish(): void {
    const pages = this.list();
    if (JSON.stringify(pages) === this.#published) return;
    this.#published = JSON.stringify(pages);
    this.#peer?.notify("browser/pages", pages);
    this.listeners.onPages(pages);
  }

  #point(detail: BoundPoint): Promise<Pointed> {
    return new Promise((resolve) => {
      const signal = AbortSignal.timeout(POINT_MS);
      const hear = (event: Event): void => {
        const [control] = event.composedPath();
        if (control instanceof Element) this.listeners.onPointed(control);
        resolve({ shown: readDetail(event)?.shown === true });
      };
      document.addEventListener("pling:pointed", hear, { capture: true, once: true, signal });
      signal.addEventListener("abort", () => resolve({ shown: false }));
      dispatch("point", detail);
    });
  }
}
