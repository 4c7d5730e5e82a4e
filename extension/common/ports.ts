import type {
  Announcement,
  Arrival,
  BoundCancel,
  BoundHighlight,
  BoundRequest,
  Problem,
} from "../../protocol";

/** A content script's port, which carries FromContent and ToContent. */
export const PAGE_PORT = "page";

/** A panel's port, which carries JSON-RPC, and HOST_LOST. */
export const PANEL_PORT = "panel";

/** Tells a panel that the host has gone. */
export const HOST_LOST = "host-lost";

/**
 * A restarted worker has lost its ports, and asks the content scripts to open them again.
 * A panel sends it too, to have a page looked at afresh.
 */
export const ROLL_CALL = "roll-call";

/** A content script asks the worker for the WebMCP adapter. */
export const LOAD_WEBMCP = "load-webmcp";

/** The key of a message by which a document, at this address, asks for its site packs. */
export const ASK_FOR_PACKS = "askForPacks";

/** The event that brings a document's own world all of its packs, as JSON. */
export const PACKS_EVENT = "plingside:packs";

/** The instances that the extension's own adapters announce. */
export const WEBMCP_INSTANCE = "plingside-webmcp";
export const ATTACHED_INSTANCE = "plingside-attached";

/** Further instances of one page have a number after that name. */
export const isAttachedInstance = (instance = ""): boolean => instance.startsWith(ATTACHED_INSTANCE);

/** A document shows the signs of upstream Pling, and offers no surface. */
export type Signs = "found" | "optedOut";

/** What the worker learns of the document in a frame, once an action has started a navigation there. */
export interface Landing extends Pick<Arrival, "status" | "shows" | "data"> {
  url: string;
  isRedirected: boolean;
  /** A link, a form or a redirect led here, and not the address bar. */
  isFromPage: boolean;
  isFromHistory: boolean;
  /** This is still the old document, and its navigation was called off. */
  wasStopped?: boolean;
}

export type FromContent =
  | { announcements: Announcement[]; signs: Signs | false }
  | { changed: true }
  | { id: string; response: unknown; destination?: string }
  | { id: string; problem: Problem };

export type ToContent =
  // `isForeign` asks the witness to follow an invoke on a page that will not call it.
  | { event: "request"; detail: BoundRequest & { isForeign?: true } }
  | { event: "cancel"; detail: BoundCancel }
  | { event: "highlight"; detail: BoundHighlight }
  | { event: "detach"; detail: { instance: string } }
  | { event: "forget"; detail: BoundCancel };
