import type { AssistantState } from "../assistant/state";
import { eventually } from "../extension/common/arrival";
import type { Outcome, Problem } from "../protocol";

/** A page's runtime may announce itself a moment after the page's script has asked. */
const ANNOUNCE_MS = 3000;
const POLL_MS = 2000;

/** What `ask` resolves with. */
export interface TaskOutcome {
  outcome: Outcome;
  /** The model's last words. */
  answer?: string;
  steps: number;
  writes: number;
  problem?: Problem;
}

const refusal = ({ code, message, hint }: Problem): Error =>
  Object.assign(new Error(message), { code, hint });

const BUSY = { code: "busy", message: "A task is already running in this conversation." };
const EMPTY = { code: "usage", message: "A request needs some words." };

/** Runs a task in the conversation in view. */
export async function ask(state: AssistantState, text: string): Promise<TaskOutcome> {
  const { conversation, runs, host } = state;
  await eventually(Date.now() + ANNOUNCE_MS, () => runs.nextTabs.value.length > 0);
  if (runs.busy.value || !text.trim()) throw refusal(text.trim() ? BUSY : EMPTY);
  state.screens.goHome();
  const id = conversation.conversationId.value;
  const first = await runs.sendTask(text);
  if (first === undefined) throw refusal(state.trouble.value ?? BUSY);
  // The visitor may turn to another conversation, and the socket may be cut, so the stored entries have the last word.
  for (;;) {
    const hint = Promise.withResolvers<void>();
    const undo = host.on("conversation/entry", ({ entry }) => entry.summary && hint.resolve());
    const stored = await host.call("conversation/get", { conversation: id }).catch(() => undefined);
    const own = stored?.entries.filter(({ seq }) => seq >= first);
    const end = own?.findIndex(({ summary }) => summary) ?? -1;
    const { summary } = own?.[end] ?? {};
    if (own?.length === 0 || summary) {
      undo();
      const task = own?.slice(0, end) ?? [];
      const { outcome = "failed", steps = 0, writes = 0 } = summary ?? {};
      const [answer, problem] = [task.findLast(({ kind }) => kind === "answer")?.text, task.at(-1)?.problem];
      return { outcome, answer, steps, writes, problem };
    }
    setTimeout(hint.resolve, POLL_MS);
    await hint.promise.finally(undo);
  }
}
