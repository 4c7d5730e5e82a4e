// A step that the person does. Upstream's own panel would ask them when they have, so we ask in its place.
import { aborted, within } from "../../../runtime/dom/time";
import { Refusal } from "../../../runtime/failure";
import type { Input } from "../../../runtime/types";
import type { Handoff } from "./interface";
import { askPerson } from "./prompt";

const USUAL_MS = 5 * 60_000;
// The host gives up on a handoff after ten minutes.
const LONGEST_MS = 9 * 60_000;
const POLL_MS = 100;

/** A page may declare a handoff as `true`, or as its reason alone. */
export function readHandoff(
  declared: Handoff | string | boolean | undefined,
  description: string,
): Handoff | undefined {
  if (!declared) return undefined;
  if (typeof declared === "object") return { ...declared, reason: declared.reason || description };
  return { reason: declared === true ? description : declared };
}

/** Waits until the person says that they have finished, the page's check comes true, or `leaving` resolves. */
export async function handOff(
  { reason, expect, timeout = USUAL_MS }: Handoff,
  input: Input,
  signal: AbortSignal,
  leaving: Promise<unknown>,
): Promise<void> {
  const over = new AbortController();
  let isFinished: boolean | undefined;
  const finish = (answer: boolean): void => {
    isFinished = answer;
  };
  const holds = (): Promise<unknown> => (async () => expect?.check(input))().catch(() => false);
  // A check that holds from the start says nothing of what the person did.
  const comesTrue = async (): Promise<void> => {
    if (!expect || (await holds())) return void (await aborted(over.signal));
    while (!over.signal.aborted && !(await holds())) await within(POLL_MS);
    if (!over.signal.aborted) finish(true);
  };
  await within(
    Math.min(timeout, LONGEST_MS),
    askPerson(reason, over.signal).then(finish),
    comesTrue(),
    leaving.then(() => finish(true)),
    aborted(signal).then(() => finish(false)),
  );
  over.abort();
  if (isFinished) return;
  const code = isFinished === false ? "HANDOFF_CANCELLED" : "HANDOFF_TIMEOUT";
  throw new Refusal(code, `The person has not done it: ${reason}`);
}
