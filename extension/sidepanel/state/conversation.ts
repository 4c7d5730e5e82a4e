import { batch, computed, signal } from "@preact/signals";
import type { Entry } from "../../../protocol";
import { HOST_STOPPED } from "../../common/client";
import { host, trouble } from "./host";
import { loadSettings } from "./settings";

export const conversationId = signal<string>(crypto.randomUUID());
export const entries = signal<Entry[]>([]);
/** The tabs of the running task. */
export const taskTabs = signal<number[]>([]);
/** The tabs that the person added, for this conversation's later tasks too. */
export const addedTabs = signal<number[]>([]);
/** Holds from the host's death until the conversation is loaded again: what is shown may be out of date. */
export const lost = signal(false);

/** Conversations that the person left while their task went on. */
export const leftRunning = signal<string[]>([]);

export const running = computed(() => {
  const edge = entries.value.findLast(({ kind }) => kind === "request" || kind === "summary");
  return edge?.kind === "request" && !lost.value;
});

export const questionWaiting = computed(
  () => running.value && entries.value.some(({ question }) => question && !question.answer),
);

function forgetLeft(id: string): void {
  leftRunning.value = leftRunning.value.filter((left) => left !== id);
}

function upsert(list: Entry[], entry: Entry): Entry[] {
  const before = list.findLastIndex(({ seq }) => seq <= entry.seq);
  return list[before]?.seq === entry.seq ? list.with(before, entry) : list.toSpliced(before + 1, 0, entry);
}

// Words and CSV rows can come faster than they can be drawn, so they are gathered for a moment.
const GATHER_MS = 50;
const gathered: Entry[] = [];

function showGathered(): void {
  entries.value = gathered.splice(0).reduce(upsert, entries.value);
}

host.on("conversation/entry", ({ conversation, entry }) => {
  if (entry.kind === "summary") forgetLeft(conversation);
  if (conversation !== conversationId.value) return;
  gathered.push(entry);
  if (["request", "question", "summary"].includes(entry.kind)) showGathered();
  else if (gathered.length === 1) setTimeout(showGathered, GATHER_MS);
  // An answered question may have changed the permissions. A failure shows at the next call.
  if (entry.kind === "summary") loadSettings().catch(() => {});
});

host.onLost(() => {
  const interrupted = running.value;
  lost.value = true;
  leftRunning.value = [];
  trouble.value = HOST_STOPPED;
  // A new host closes the task off. If it cannot start, the problem above stands.
  if (interrupted) loadConversation().catch(() => {});
});

/** Fetches the current conversation. Entries that arrive meanwhile may be newer, so they go on top. */
export async function loadConversation(): Promise<void> {
  const id = conversationId.value;
  const meanwhile: Entry[] = [];
  const undo = host.on("conversation/entry", ({ conversation, entry }) => {
    if (conversation === id) meanwhile.push(entry);
  });
  const stored = await host.call("conversation/get", { conversation: id }).finally(undo);
  if (id !== conversationId.value) return;
  batch(() => {
    gathered.length = 0;
    entries.value = meanwhile.reduce(upsert, stored.entries);
    taskTabs.value = stored.tabs ?? [];
    lost.value = false;
  });
}

export function switchConversation(id: string = crypto.randomUUID()): void {
  batch(() => {
    if (running.value) leftRunning.value = [...leftRunning.value, conversationId.value];
    forgetLeft(id);
    conversationId.value = id;
    gathered.length = 0;
    entries.value = [];
    taskTabs.value = [];
    addedTabs.value = [];
    trouble.value = undefined;
  });
}

export async function resumeConversation(id: string): Promise<void> {
  if (id !== conversationId.value) switchConversation(id);
  await loadConversation();
}

export async function reconnect(): Promise<void> {
  trouble.value = undefined;
  await Promise.all([loadSettings(), loadConversation()]);
}
