// "Nothing was sent" invites a repeat, so a write that has sent nothing yet is given longer.
import type { ActionResult, Activity } from "../../../protocol";
import { within } from "../../../runtime/dom/time";
import type { Lingering } from "../../../runtime/watch/witness";
import type { Restlessness } from "./restless";

/** A write of which nothing came is given this long for a request that could not be traced to it. */
const QUIET_MS = 400;

/** Whether an action has a clear answer, apart from the values that may change by themselves. */
function isAnswered(result: ActionResult, { writes, dialog, tab, prompts }: Activity): boolean {
  const { records, page, feedback, controls } = result.changed ?? {};
  return [
    result.control ?? result.returned ?? result.expect ?? result.navigating,
    page ?? controls,
    records?.added?.[0] ?? records?.removed?.[0],
    feedback?.some?.(({ severity }) => severity === "error"),
    writes?.some(({ doubtful }) => !doubtful),
    dialog === "opened",
    tab ?? prompts?.[0],
  ].some(Boolean);
}

export interface Seen {
  activity(): Activity;
  /** Resolves when the first write leaves the page. */
  writing: Promise<unknown>;
  restlessness: Restlessness;
}

export async function linger(action: Lingering, { activity, writing, restlessness }: Seen): Promise<void> {
  let { result } = action;
  let seen = activity();
  async function settle(): Promise<void> {
    result = await action.settle();
    seen = activity();
  }
  if (seen.dialog !== "opened" && action.awaitSlowTimers()) await settle();
  if (isAnswered(result, seen)) return;
  const isQuiet = !result.changed?.state && !result.changed?.records;
  if (isQuiet) {
    const deadline = performance.now() + QUIET_MS;
    await within(QUIET_MS, writing, action.stop);
    await settle();
    // That write may have been a heartbeat.
    if (!isAnswered(result, seen) && performance.now() < deadline) {
      await within(deadline - performance.now(), action.stop);
      await settle();
    }
  }
  const suspects = isAnswered(result, seen) ? [] : restlessness.suspects();
  if (suspects.length === 0) return;
  await restlessness.test(suspects, isQuiet, action.stop);
  await settle();
}
