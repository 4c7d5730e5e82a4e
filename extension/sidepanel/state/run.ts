import { computed, signal } from "@preact/signals";
import type { ConversationRef } from "../../../protocol";
import { problemOf } from "../../common/client";
import { addedTabs, conversationId, loadConversation, lost, running, taskTabs } from "./conversation";
import { host, isHostProblem, report, trouble } from "./host";
import { draft } from "./session";
import { activeTab, declaringTabs } from "./tabs";

const starting = signal(false);
export const busy = computed(() => starting.value || running.value);

/** The tabs that a task would use if it were sent now. */
export const nextTabs = computed(() =>
  [...new Set([activeTab.value, ...addedTabs.value])].filter(
    (tab): tab is number => tab !== undefined && declaringTabs.value.includes(tab),
  ),
);

const current = (): ConversationRef => ({ conversation: conversationId.value });

/**
 * Starts a task, an action or a replay. It resolves with the seq of the run's request entry, after which
 * the entries tell the rest, and rejects with what kept the run from starting.
 */
export async function startRun(
  tabs: number[],
  call: (conversation: ConversationRef) => Promise<unknown>,
): Promise<number> {
  const ref = current();
  const request = Promise.withResolvers<number>();
  let started = false;
  const undo = host.on("conversation/entry", ({ conversation, entry }) => {
    if (conversation !== ref.conversation || entry.kind !== "request") return;
    started = true;
    request.resolve(entry.seq);
  });
  starting.value = true;
  trouble.value = undefined;
  try {
    if (lost.value) await loadConversation();
    taskTabs.value = tabs;
    call(ref).catch((error: unknown) => {
      if (!started) request.reject(error);
      else if (isHostProblem(problemOf(error)) || problemOf(error).code === "not_recorded") report(error);
    });
    return await request.promise;
  } finally {
    undo();
    starting.value = false;
  }
}

export const noPage = {
  code: "no_page",
  message: "This tab has no actions to use.",
  hint: "Switch to a page that declares actions, or add its tab.",
};

export async function sendTask(text: string): Promise<void> {
  const tabs = nextTabs.value;
  if (busy.value || text.trim() === "") return;
  if (tabs.length === 0) {
    trouble.value = noPage;
    return;
  }
  if (draft.value === text) draft.value = "";
  try {
    await startRun(tabs, (ref) => host.call("task/run", { ...ref, tabs, text: text.trim() }));
  } catch (error) {
    draft.value = [text, draft.value].filter(Boolean).join("\n");
    report(error);
  }
}

export function stopTask(): void {
  host.call("task/stop", current()).catch(report);
}

export async function setTabUsed(tab: number, used: boolean): Promise<void> {
  const changed = (tabs: number[]): number[] => [...tabs.filter((id) => id !== tab), ...(used ? [tab] : [])];
  if (running.value) {
    const tabs = changed(taskTabs.value);
    await host.call("task/setTabs", { ...current(), tabs });
    taskTabs.value = tabs;
  }
  addedTabs.value = changed(addedTabs.value);
}
