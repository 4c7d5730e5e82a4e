import type { BrowserPrompt } from "../../../protocol";
import { SENSITIVE } from "../../../runtime/dom/tree";
import * as LIMIT from "../../../runtime/limits";
import { type Wrapper, wrap } from "../../../runtime/watch/wrap";

/** The browser's own dialogs that an action brought up, and how long they held the page. */
export interface Prompts {
  list: BrowserPrompt[];
  heldMs: number;
}

const SHORTEST_SOUGHT = 4;

/** Another runtime does not see these words, so what the markup shows to be secret is taken out here. */
function withoutSecrets(text: string): string {
  const secrets = [...document.querySelectorAll<HTMLInputElement>(`input[type=password],${SENSITIVE}`)]
    .map((element) => String(element.value ?? element.textContent).trim())
    .filter((secret) => secret.length >= SHORTEST_SOUGHT);
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, "[hidden]"), text);
}

/** `isOwn` says whether the running code is the action's, and `isAnswered` whether a server has answered it. */
export function watchPrompts(signal: AbortSignal, isOwn: () => boolean, isAnswered: () => boolean): Prompts {
  const prompts: Prompts = { list: [], heldMs: 0 };
  for (const kind of ["alert", "confirm", "prompt"] as const) {
    const ask: Wrapper = (call, args) => {
      if (!isOwn() || prompts.list.length >= LIMIT.FEEDBACK) return call(...args);
      const message = withoutSecrets(String(args[0] ?? ""));
      // An alert asks nothing, and would freeze the page. Its words go to the person with the result.
      if (kind === "alert")
        return void prompts.list.push({ kind, message, early: !isAnswered() || undefined });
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
