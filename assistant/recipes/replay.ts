import type { ReplayParams } from "../../protocol";
import { ProblemError } from "../../protocol/problem";
import type { AssistantState } from "../state";
import { NO_ACTIONS } from "../state/runs";

export type Replay = Omit<ReplayParams, "conversation" | "tabs">;

/**
 * Resolves once the replay has started. It gets its own conversation: in one that holds another site's data, every row
 * would be asked about.
 */
export async function startReplay(
  { host, runs, conversation }: AssistantState,
  replay: Replay,
): Promise<void> {
  const [tabs, added] = [runs.nextTabs.value, conversation.addedTabs.value];
  if (tabs.length === 0 && !replay.recipe.open) throw new ProblemError(NO_ACTIONS);
  conversation.switchConversation();
  conversation.addedTabs.value = added;
  await runs.startRun(tabs, (ref) => host.call("recipe/run", { ...ref, tabs, ...replay }));
}
