import type { ReplayParams } from "../../protocol";
import { ProblemError } from "../../protocol/problem";
import type { AssistantState } from ".";
import { NO_ACTIONS } from "./runs";

export type Replay = Omit<ReplayParams, "conversation" | "tabs">;

/** Starts the work that needs no model. Each method resolves once it has started. */
export class Replays {
  constructor(private readonly app: AssistantState) {}

  /** A replay gets its own conversation: in one that holds another site's data, every row would be asked about. */
  readonly startReplay = async (replay: Replay): Promise<void> => {
    const { host, runs, conversation } = this.app;
    const [tabs, added] = [runs.nextTabs.value, conversation.addedTabs.value];
    if (tabs.length === 0 && !replay.recipe.open) throw new ProblemError(NO_ACTIONS);
    conversation.switchConversation();
    conversation.addedTabs.value = added;
    await runs.startRun(tabs, (ref) => host.call("recipe/run", { ...ref, tabs, ...replay }));
  };

  /** Goes on with the job whose run has this seq. A dry run is then run for real. */
  readonly resumeJob = async (seq: number): Promise<void> => {
    const { host, runs } = this.app;
    const tabs = runs.nextTabs.value;
    await runs.startRun(tabs, (ref) => host.call("job/resume", { ...ref, seq, tabs, forReal: true }));
  };
}
