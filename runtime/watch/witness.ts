// A client may put a witness into the page, which tells what an action sends, opens and asks. A site's visitors
// download none of that, and it improves without the site's doing. docs/binding.md specifies this meeting.
import type { Activity } from "../../protocol/index.ts";

export const ACTING = "pling:acting";

/** The detail of `pling:acting`: an action that is about to begin. */
export interface Acting {
  /** Aborts once the action's work is no longer followed. */
  signal: AbortSignal;
  /** Another runtime performs it, in tasks that cannot be traced. */
  isForeign: boolean;
  /** Whether the running code is the action's. */
  isOwn(): boolean;
  /** Makes a promise part of the action's work, and gives the one to go on from. */
  follow<T>(promise: Promise<T>): Promise<T>;
  /** Set by the witness. */
  witness?: Witness;
}

export interface Witness {
  hasWritten: boolean;
  /** Resolves when the first write leaves the page. */
  writing: Promise<void>;
  /** How long the browser's dialogs have held the page. */
  heldMs: number;
  activity(): Activity;
}
