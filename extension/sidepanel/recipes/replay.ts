import { signal } from "@preact/signals";
import type { Replayed, ReplayParams } from "../../../protocol";
import { ProblemError } from "../../common/client";
import { addedTabs, conversationId, switchConversation } from "../state/conversation";
import { host } from "../state/host";
import { nextTabs, noPage, startRun } from "../state/run";

export type Replay = Omit<ReplayParams, "conversation" | "tabs">;

/** The CSV runs that this panel started, by `replayKey`. One that was cut off has no result. */
export const csvRuns = signal<Record<string, { replay: Replay; result?: Replayed }>>({});

export const replayKey = (request: number): string => `${conversationId.value} ${request}`;

/** Resolves once the replay has started. */
export async function startReplay(replay: Replay): Promise<void> {
  const tabs = nextTabs.value;
  if (tabs.length === 0) throw new ProblemError(noPage);
  const ended = Promise.withResolvers<Replayed>();
  const request = await startRun(tabs, (ref) =>
    host.call("recipe/run", { ...ref, tabs, ...replay }).then(ended.resolve),
  );
  if (!replay.csv) return;
  const key = replayKey(request);
  const keep = (result?: Replayed): void => {
    csvRuns.value = { ...csvRuns.value, [key]: { replay, result } };
  };
  keep();
  void ended.promise.then(keep);
}

/** A replay gets its own conversation: in one that holds another site's data, every row would be asked about. */
export function startReplayAfresh(replay: Replay): Promise<void> {
  const added = addedTabs.value;
  switchConversation();
  addedTabs.value = added;
  return startReplay(replay);
}
