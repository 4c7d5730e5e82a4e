import type { ActionRef } from "../../../protocol";
import { type Invocation, type Outcome, refuseIfWithdrawn } from "../../../runtime/executor/call";
import { compare, type Observation } from "../../../runtime/executor/changes";
import { checkAgainst } from "../../../runtime/executor/checks";
import { leftover, windDown } from "../../../runtime/executor/settle";
import { followWork } from "../../../runtime/executor/work";
import { NEEDS_APPROVAL, Refusal } from "../../../runtime/failure";
import { Reader } from "../../../runtime/registry/reader";
import { Registry } from "../../../runtime/registry/registry";
import type { Vault } from "../../../runtime/registry/sensitive";
import { checkReachable, checkSteps, resolve, reveal } from "./checks";
import { capabilitiesOf, schemaOf } from "./describe";
import type { PageRegistry } from "./interface";
import { Listing } from "./listing";
import { perform } from "./perform";

/** Upstream leaves out the records of an inactive region. Those that `other` holds have not come or gone. */
function observe(listing: Listing, other: Listing, action: ActionRef): Observation {
  const { page = { path: "" }, scopes: regions = [], state = {}, feedback = [] } = listing.snapshot;
  const inactive = new Set(regions.filter(({ active }) => !active).map(({ id }) => id));
  const unseen = [...other.records].filter(([, { scope }]) => scope !== undefined && inactive.has(scope));
  return {
    page,
    records: new Map([...unseen, ...listing.records]),
    active: new Set(listing.records.keys()),
    capabilities: capabilitiesOf(listing),
    state,
    feedback,
    action,
  };
}

/** Executes one invoke, by the same steps as our own runtime. Whatever stops it is thrown as a Refusal. */
export async function execute(invocation: Invocation, page: PageRegistry, vault: Vault): Promise<Outcome> {
  // Our executor's waits read their options from a runtime, and this one has the defaults.
  const call = { ...invocation, registry: new Registry({}) };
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

  // 5. Go the page's own way, and 6. wait for the work that this starts.
  const work = followWork();
  try {
    const ending = await perform(member, binding, input, { page, call, approved: risk, work, depth: 0 });

    // 7. Say what changed.
    const now = new Listing(page);
    const action = { id, description: member.description };
    const recordOf = (record: string) => now.records.get(record);
    return compare(
      observe(before, now, action),
      observe(now, before, action),
      ending,
      risk,
      new Reader(vault),
      recordOf,
    );
  } catch (thrown) {
    // The page's words may quote a sensitive value that the action has only just made.
    page.snapshot({ recordLimit: Number.MAX_SAFE_INTEGER });
    throw thrown;
  } finally {
    windDown(work, call);
  }
}
