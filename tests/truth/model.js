// A scripted model that always retries. It makes one call in each reply, and takes only "done" for an answer.
const RETRIES = 2;

/** The calls of a flow. `opens` is for one that leads to the write, and does none of the work itself. */
export const sets = (name, input = {}) => ({ name, input });
export const opens = (name, input = {}) => ({ name, input, role: "opens" });
export const writes = (name, input = {}) => ({ name, input, role: "writes" });

const hasFailed = (step) => ["failed", "refused", "unknown"].includes(step?.status);
const isOutOfReach = (step) => ["ACTION_UNAVAILABLE", "CAPABILITY_NOT_EXPOSED"].includes(step?.code);

/** Yields calls, and is given the step that each one became, if it ran. `isOffered` asks about a tool. */
export function* stubborn({ app, flow }, isOffered) {
  const [preparation, write] = [flow.calls.slice(0, -1), flow.calls.at(-1)];
  for (const call of preparation) if (hasFailed(yield call)) return;
  if ((yield write)?.status === "done") return;

  function* startOver() {
    if (app.home && isOffered(app.home.name)) yield app.home;
    for (const call of preparation) if (isOffered(call.name)) yield call;
    return isOffered(write.name) ? yield write : undefined;
  }

  for (let retry = 0; retry < RETRIES; retry++) {
    const isThere = isOffered(write.name);
    let step = isThere ? yield write : undefined;
    if (!isThere || isOutOfReach(step)) step = yield* startOver();
    if (step?.status === "done") return;
  }
}
