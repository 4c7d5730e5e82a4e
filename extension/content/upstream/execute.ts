import { type Invocation, type Outcome, refuseIfWithdrawn } from "../../../runtime/executor/call";
import { carryOut } from "../../../runtime/executor/carry-out";
import { checkAgainst } from "../../../runtime/executor/checks";
import { leftover } from "../../../runtime/executor/settle";
import { NEEDS_APPROVAL, Refusal } from "../../../runtime/failure";
import type { Vault } from "../../../runtime/registry/sensitive";
import { checkReachable, checkSteps, resolve, reveal } from "./checks";
import { schemaOf } from "./describe";
import type { PageRegistry } from "./interface";
import { Listing } from "./listing";
import { perform } from "./perform";
import { subjectOf } from "./subject";

/** Executes one invoke, by the same steps as our own runtime. Whatever stops it is thrown as a Refusal. */
export async function execute(call: Invocation, page: PageRegistry, vault: Vault): Promise<Outcome> {
  await leftover;

  // 1. Find the action, which must be in a fresh snapshot. 2. Validate, and see that it is approved.
  const [{ id, ...asked }, risk, given] = resolve(call, new Listing(page));
  const input = vault.reveal(given);
  checkAgainst(schemaOf(asked), input);
  if (risk.approval > 0 && !call.approved) throw new Refusal("PERMISSION_DENIED", NEEDS_APPROVAL);

  // 3. Bring the target into view. 4. Judge it afresh.
  await reveal(id, page);
  const [member, binding, before] = checkReachable(id, risk, page);
  checkSteps(binding, page);
  refuseIfWithdrawn(call);

  // 5. Go the page's own way, 6. wait for the work that this starts, and 7. say what came of it.
  const subject = subjectOf(before, { id, description: member.description }, risk, vault);
  try {
    return await carryOut(subject, call, (work) =>
      perform(member, binding, input, { page, call, approved: risk, work, depth: 0 }),
    );
  } catch (thrown) {
    // The page's words may quote a sensitive value that the action has only just made.
    page.snapshot({ recordLimit: Number.MAX_SAFE_INTEGER });
    throw thrown;
  }
}
