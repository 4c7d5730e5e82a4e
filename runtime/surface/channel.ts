import { type Announcement, readDetail, SURFACE } from "../../protocol/index.ts";
import type { Surface } from "./surface.ts";

export interface ChannelOptions {
  instance: string;
  /** What it announces now. While this gives nothing, the channel is closed and answers no event. */
  announcement(): Omit<Announcement, "protocol" | "instance"> | undefined;
  /** Whether an event that names no instance is meant for this one, as it is for a page's own runtime. */
  isDefault: boolean;
  signal?: AbortSignal;
}

/** Puts a surface on the document's events, as docs/binding.md specifies. */
export class Channel {
  #options: ChannelOptions;

  constructor(surface: Surface, options: ChannelOptions) {
    this.#options = options;
    document.addEventListener("pling:discover", () => this.announce(), { signal: options.signal });
    this.on("cancel", ({ id }) => surface.cancel(id as string));
    this.on("request", async ({ request, approved, expiresAt, overview }) => {
      const terms = {
        approved: approved === true,
        expiresAt: Number(expiresAt) || undefined,
        overview: overview === true,
      };
      this.send("response", { response: await surface.handle(request, terms) });
    });
  }

  announce(): void {
    const announcement = this.#options.announcement();
    if (announcement) this.send("announce", { protocol: SURFACE, ...announcement });
  }

  changed(): void {
    if (this.#options.announcement()) this.send("changed");
  }

  send(name: string, detail: object = {}, from: Node = document): void {
    const text = JSON.stringify({ instance: this.#options.instance, ...detail });
    from.dispatchEvent(new CustomEvent(`pling:${name}`, { detail: text, composed: true }));
  }

  on(name: string, handle: (detail: Record<string, unknown>) => unknown): void {
    const { instance, isDefault, announcement, signal } = this.#options;
    const listener = (event: Event) => {
      const detail = readDetail(event);
      const isOurs = detail?.instance === instance || (isDefault && detail?.instance == null);
      if (detail && isOurs && announcement()) handle(detail);
    };
    document.addEventListener(`pling:${name}`, listener, { signal });
  }
}
