// Every call in the inspected tab, whoever made it, and the inspector's own.
import { computed, signal } from "@preact/signals";
import type { Entry, Step, TracedCall } from "../../../protocol";
import { host } from "../../sidepanel/state/host";
import { imported, refresh, tab } from "./page";

const MOST_CALLS = 200;

const liveCalls = signal(new Map<string, TracedCall>());
export const calls = computed(() =>
  imported.value ? (imported.value.calls ?? []) : [...liveCalls.value.values()],
);

export function clearCalls(): void {
  liveCalls.value = new Map();
}

interface Trial {
  conversation: string;
  capability: string;
  isRunning: boolean;
  asking?: Entry;
  step?: Step;
}

/** The last call that the person made from here. */
export const trial = signal<Trial | undefined>(undefined);

function amend(conversation: string, changes: Partial<Trial>): void {
  if (trial.value?.conversation === conversation) trial.value = { ...trial.value, ...changes };
}

export async function run(page: string, capability: string, input: Record<string, unknown>): Promise<void> {
  const conversation = crypto.randomUUID();
  trial.value = { conversation, capability, isRunning: true };
  await host
    .call("inspect/run", { conversation, page, capability, input })
    .finally(() => amend(conversation, { isRunning: false, asking: undefined }));
}

export function stop(): void {
  if (trial.value?.isRunning) void host.call("task/stop", { conversation: trial.value.conversation });
}

export function followCalls(): void {
  host.on("conversation/entry", ({ conversation, entry }) => {
    const { step, question, seq, at } = entry;
    if (question) amend(conversation, { asking: question.answer ? undefined : entry });
    if (step?.tab !== tab) return;
    amend(conversation, { step });
    const all = new Map(liveCalls.value).set(`${conversation} ${seq}`, { at, step });
    liveCalls.value = new Map([...all].slice(-MOST_CALLS));
    refresh();
  });
  addEventListener("pagehide", stop);
}
