import { Scene } from "../surface/scene.ts";
import { approve } from "./approve.ts";
import { type Call, type Outcome, refuseIfWithdrawn } from "./call.ts";
import { carryOut } from "./carry-out.ts";
import { checkAvailable, checkInput, checkReachable, resolve } from "./checks.ts";
import { explore, findExploration } from "./explore.ts";
import { hold } from "./held.ts";
import { perform } from "./perform.ts";
import { reveal } from "./reveal.ts";
import { leftover, settle } from "./settle.ts";
import { runSteps } from "./steps.ts";
import { subjectOf } from "./subject.ts";

/** Executes one invoke. Whatever stops it is thrown as a Refusal. */
export async function execute(call: Call): Promise<Outcome> {
  const { lap } = call;
  await leftover;
  // A describe with this focus has taken the thorough look already.
  const needsLook = call.registry.catalog().focus !== call.capability;
  if (needsLook) await call.registry.hoverTrials.run(call.registry.catalog());
  let held = await hold(call);
  refuseIfWithdrawn(call);
  const asked = new Scene(call.registry, needsLook);
  const exploration = findExploration(call.capability, asked);
  if (exploration) return explore(exploration, call, asked);

  // 1. Find the action, which must exist and be exposed.
  const { action: found, address, risk, input: given } = resolve(call, asked, held);

  // 2. Validate, and refuse what is unavailable, before troubling anyone. Then get approval.
  const input = checkInput(found, given, asked);
  checkAvailable(found, asked);
  lap("validate");
  await approve(found, given, risk, call, asked);
  // The page's own dialog may have been open for long.
  if (held && risk.approval > 0 && call.registry.options.confirm) {
    held = await hold(call);
    address.action = held?.action;
  }
  lap("approve");

  // 3. Bring the target into view.
  await reveal(address, call);

  // 4. Judge it afresh: waiting and scrolling can replace or cover the row.
  const scene = new Scene(call.registry);
  const action = checkReachable(address, risk, scene);
  const subject = subjectOf(scene, risk, action, held);
  refuseIfWithdrawn(call);
  lap("reveal");

  // 5. Go the page's own way, 6. wait for the work that this starts, and 7. say what came of it.
  return carryOut(subject, call, async (work) => {
    const running = runSteps(action, input, risk, call, work) ?? perform(action, input, call, work);
    await running;
    lap("run");
    const ending = await settle(running, action, input, call, work);
    lap("settle");
    return ending;
  });
}
