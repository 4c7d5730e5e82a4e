// The documents that look like upstream Pling and announce nothing. The host says which are attached to.
import type { Attachment, Page, Sighting, SightingState } from "../../protocol";
import { ATTACHED_INSTANCE, type FromContent, type Signs, type ToContent } from "../common/ports";
import { inject } from "./tabs";

interface Seen {
  where: Omit<Sighting, "state">;
  port: chrome.runtime.Port;
  signs: Signs;
  /** Set by an attempt, and shown unless the document is attached. */
  failure?: SightingState;
  isAttaching?: boolean;
}

export class Sightings {
  private readonly seen = new Map<string, Seen>();

  constructor(
    private readonly pages: () => Page[],
    private readonly onChange: (tab: number) => void,
  ) {}

  list(): Sighting[] {
    return [...this.seen.values()].map(({ where, signs, failure }) => {
      const progress = this.isAttached(where.document) ? "attached" : failure;
      return { ...where, state: signs === "found" ? (progress ?? signs) : signs };
    });
  }

  adopt(port: chrome.runtime.Port): void {
    const { tab, frameId, documentId: document, origin } = port.sender ?? {};
    if (tab?.id === undefined || !document || !origin || origin === "null") return;
    const where = { document, tab: tab.id, top: frameId === 0, origin };
    const forget = (): void => {
      if (this.seen.get(document)?.port === port && this.seen.delete(document)) this.onChange(where.tab);
    };
    port.onDisconnect.addListener(forget);
    port.onMessage.addListener((message: FromContent) => {
      if (!("signs" in message)) return;
      if (!message.signs) return forget();
      const known = this.seen.get(document);
      if (known?.port === port && known.signs === message.signs) return;
      this.seen.set(document, { where, port, signs: message.signs });
      this.onChange(where.tab);
    });
  }

  async obey({ document, attach }: Attachment): Promise<void> {
    const seen = this.seen.get(document);
    if (!seen || seen.isAttaching) return;
    // The host repeats itself until it hears of the outcome.
    if (attach && (seen.signs !== "found" || this.isAttached(document))) return;
    seen.failure = undefined;
    if (attach) {
      seen.isAttaching = true;
      const outcome = await inject("upstream", seen.where.tab, document, "MAIN");
      seen.failure = outcome === "unknownShape" ? outcome : "unreachable";
      seen.isAttaching = false;
    } else {
      seen.port.postMessage({ event: "detach", detail: { instance: ATTACHED_INSTANCE } } satisfies ToContent);
    }
    this.onChange(seen.where.tab);
  }

  private isAttached(document: string): boolean {
    return this.pages().some(({ key }) => key.startsWith(`${document}/${ATTACHED_INSTANCE}`));
  }
}
