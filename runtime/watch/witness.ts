// A client may put a witness into the page, which tells what an action sends, opens and asks. A site's visitors
// download none of that, and it improves without the site's doing. docs/binding.md specifies this meeting.
import type { ActionResult, Activity } from "../../protocol/index.ts";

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
  /** The state, and the fields of the action's own record or else of the first ones. */
  values?(): { state: object; fields?: object[] };
  /** Set by the witness, to be called when the action's own code begins to run and when it has stopped. */
  onTurn?(isStart: boolean): void;
  /** Set by the witness. */
  witness?: Witness;
}

export interface Witness {
  /** How long the browser's dialogs have held the page. */
  heldMs: number;
  /** Called once a write has settled. The result waits for it. */
  linger(action: Lingering): Promise<void>;
  activity(): Activity;
}

export interface Lingering {
  result: ActionResult;
  /** Resolves if the action is cancelled, or the page begins to leave. */
  stop: Promise<unknown>;
  /** Has the action's slow timers waited for too, and says whether there are any. */
  awaitSlowTimers(): boolean;
  /** Waits for the action's work again, and gives the result anew. */
  settle(): Promise<ActionResult>;
}
