import type { BrowserPrompt } from "../../../protocol";
import * as LIMIT from "../../../runtime/limits";
import { type Wrapper, wrap } from "../../../runtime/watch/wrap";

/** The browser's own dialogs that an action brought up, and how long they held the page. */
export interface Prompts {
  list: BrowserPrompt[];
  heldMs: number;
}

/** `isOwn` says whether the running code is the action's. */
export function watchPrompts(signal: AbortSignal, isOwn: () => boolean): Prompts {
  const prompts: Prompts = { list: [], heldMs: 0 };
  for (const kind of ["alert", "confirm", "prompt"] as const) {
    const ask: Wrapper = (call, args) => {
      if (!isOwn() || prompts.list.length >= LIMIT.FEEDBACK) return call(...args);
      const message = String(args[0] ?? "");
      // An alert asks nothing, and would freeze the page. Its words go to the person with the result.
      if (kind === "alert") return void prompts.list.push({ kind, message });
      const asked = performance.now();
      const answer = call(...args);
      prompts.heldMs += performance.now() - asked;
      prompts.list.push({ kind, message, declined: answer === false || answer === null || undefined });
      return answer;
    };
    wrap(window, kind, ask, signal);
  }
  return prompts;
}
