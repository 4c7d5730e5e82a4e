import { signal } from "@preact/signals";
import type { Replayed, ReplayParams } from "../../protocol";
import { ProblemError } from "../../protocol/problem";
import type { AssistantState } from ".";
import { NO_ACTIONS } from "./runs";

export type Replay = Omit<ReplayParams, "conversation" | "tabs">;

export class Replays {
  /** The CSV runs that were started here, by `replayKey`. One that was cut off has no result. */
  readonly csvRuns = signal<Record<string, { replay: Replay; result?: Replayed }>>({});

  constructor(private readonly app: AssistantState) {}

  readonly replayKey = (request: number): string =>
    `${this.app.conversation.conversationId.value} ${request}`;

  /** Resolves once the replay has started. */
  readonly startReplay = async (replay: Replay): Promise<void> => {
    const { host, runs } = this.app;
    const tabs = runs.nextTabs.value;
    if (tabs.length === 0) throw new ProblemError(NO_ACTIONS);
    const ended = Promise.withResolvers<Replayed>();
    const request = await runs.startRun(tabs, (ref) =>
      host.call("recipe/run", { ...ref, tabs, ...replay }).then(ended.resolve),
    );
    if (!replay.csv) return;
    const key = this.replayKey(request);
    const keep = (result?: Replayed): void => {
      this.csvRuns.value = { ...this.csvRuns.value, [key]: { replay, result } };
    };
    keep();
    void ended.promise.then(keep);
  };

  /** A replay gets its own conversation: in one that holds another site's data, every row would be asked about. */
  readonly startReplayAfresh = (replay: Replay): Promise<void> => {
    const { addedTabs, switchConversation } = this.app.conversation;
    const added = addedTabs.value;
    switchConversation();
    addedTabs.value = added;
    return this.startReplay(replay);
  };
}
