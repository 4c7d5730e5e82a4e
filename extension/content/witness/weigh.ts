// Tells an action's own writes from the beacons, polls and second tries that leave with them.
import type { SentWrite } from "../../../protocol";
import * as LIMIT from "../../../runtime/limits";
import { isThirdParty, isTracking } from "./conventions";
import { keepsBeat, placeOf } from "./habits";
import type { Outgoing } from "./taps";

export interface Write extends Outgoing {
  at: number;
  /** It began during the action, and could not be traced to it. */
  isStray: boolean;
  graphQL?: "read" | "write";
  outcome: SentWrite[];
  isRead?: boolean;
}

const isAccepted = ({ outcome }: Write) =>
  outcome.every(({ state, status = 0 }) => state === "answered" && status < 400);

function isDoubtful(write: Write, trustsStrays: boolean): boolean {
  const { url, keepalive, isOpaque, isRead, isStray } = write;
  if (isStray && isAccepted(write) && !trustsStrays) return true;
  if (isRead) return false;
  const isForeign = isThirdParty(url);
  // What may be the app's own server is heard when it objects, or does not answer.
  return (
    isOpaque ||
    isTracking(url) ||
    (isAccepted(write) ? keepalive || isForeign : Boolean(keepalive && isForeign))
  );
}

/** An app that renews its token, or tries again after an error, is judged by its last try. */
function isRetryOf(first: Write, later: Write): boolean {
  const isRefused = first.outcome.every(({ status = 0 }) => status >= 400 && status < 500);
  const hasFailed = first.outcome.every(({ state, status = 0 }) => state === "lost" || status >= 400);
  const isSame =
    first.method === later.method && first.url.href === later.url.href && first.body === later.body;
  return isSame && (isRefused || (hasFailed && isAccepted(later)));
}

function withoutPolls(writes: Write[], actionStart: number): Write[] {
  const strays = writes.filter(({ isStray, graphQL }) => isStray && !graphQL);
  const isPoll = ({ url }: Write) => {
    const times = strays.filter((other) => placeOf(other.url) === placeOf(url)).map(({ at }) => at);
    return keepsBeat(placeOf(url), times, actionStart);
  };
  return writes.filter((write) => !strays.includes(write) || !isPoll(write));
}

/** Gives the facts of those that count, one for each outcome. `trustsStrays` is for an action that cannot be traced. */
export function weigh(all: Write[], actionStart: number, trustsStrays: boolean): SentWrite[] {
  let writes = withoutPolls(
    all.filter(({ graphQL }) => graphQL !== "read"),
    actionStart,
  );
  // Beside the app's own write, a stray request or a third party's is no part of the work.
  for (const isMain of [(write: Write) => !write.isStray, (write: Write) => !isThirdParty(write.url)]) {
    if (writes.some((write) => isMain(write) && !isDoubtful(write, trustsStrays)))
      writes = writes.filter(isMain);
  }
  const facts = writes
    .filter((write, at) => !writes.slice(at + 1).some((later) => isRetryOf(write, later)))
    .flatMap((write) =>
      write.outcome.map((one) => ({
        ...one,
        deletes: write.method === "DELETE" || undefined,
        doubtful: isDoubtful(write, trustsStrays) || undefined,
      })),
    );
  return [...new Map(facts.map((fact) => [JSON.stringify(fact), fact])).values()].slice(0, LIMIT.CHANGES);
}
