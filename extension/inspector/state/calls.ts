// Every call in the inspected tab, whoever made it, and the inspector's own.
import { computed, effect, signal } from "@preact/signals";
import type { Entry, EntryEvent, Step, TracedCall } from "../../../protocol";
import { host } from "./assistant";
import { imported, pageKey, refresh, tab } from "./page";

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

const callOf = ({ conversation, entry: { seq, at, step } }: EntryEvent): [string, TracedCall][] =>
  step ? [[`${conversation} ${seq}`, { at, step }]] : [];

function keepCalls(all: [string, TracedCall][]): void {
  liveCalls.value = new Map([...new Map(all)].sort(([, a], [, b]) => a.at - b.at).slice(-MOST_CALLS));
}

/** Fetches the calls that were made before the inspector opened, once the tab has a page. */
function loadEarlierCalls(): void {
  let isAsked = false;
  effect(() => {
    if (isAsked || !pageKey.value) return;
    isAsked = true;
    // What keeps the host from answering is reported by the loop that reads the page.
    host.call("inspect/calls", { tab }).then(
      (earlier) => keepCalls([...earlier.flatMap(callOf), ...liveCalls.value]),
      () => {},
    );
  });
}

export function followCalls(): void {
  host.on("conversation/entry", (event) => {
    const { conversation, entry } = event;
    if (entry.question) amend(conversation, { asking: entry.question.answer ? undefined : entry });
    if (entry.step?.tab !== tab) return;
    amend(conversation, { step: entry.step });
    keepCalls([...liveCalls.value, ...callOf(event)]);
    refresh();
  });
  loadEarlierCalls();
  addEventListener("pagehide", stop);
}
