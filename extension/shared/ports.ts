import type { Announcement, BoundCancel, BoundHighlight, BoundRequest, Problem } from "../../protocol";

/** A content script's port, which carries FromContent and ToContent. */
export const PAGE_PORT = "page";

/** A panel's port, which carries JSON-RPC, and HOST_LOST. */
export const PANEL_PORT = "panel";

/** Tells a panel that the host has gone. */
export const HOST_LOST = "host-lost";

/** A restarted worker has lost its ports, and asks the content scripts to open them again. */
export const ROLL_CALL = "roll-call";

export type FromContent =
  | { announcement: Announcement }
  | { changed: true }
  | { id: string; response: unknown }
  | { id: string; problem: Problem };

export type ToContent =
  | { event: "request"; detail: BoundRequest }
  | { event: "cancel"; detail: BoundCancel }
  | { event: "highlight"; detail: BoundHighlight }
  | { event: "forget"; detail: BoundCancel };
