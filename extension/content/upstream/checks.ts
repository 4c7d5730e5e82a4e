// The registry enforces nothing, so all that a page declared about an action is checked here.
import { GONE } from "../../../runtime/dom/availability";
import { frame, within } from "../../../runtime/dom/time";
import type { Invocation } from "../../../runtime/executor/call";
import { BadRequest, Refusal } from "../../../runtime/failure";
import * as LIMIT from "../../../runtime/limits";
import type { Risk } from "../../../runtime/registry/risk";
import type { Input } from "../../../runtime/types";
import type { Binding, PageRegistry } from "./interface";
import { Listing, type Member } from "./listing";

const POLL_MS = 30;

function refuseIfUnavailable(binding: Binding | undefined): void {
  const verdict = binding?.isAvailable() ?? true;
  const { available, reason } = typeof verdict === "object" ? verdict : { available: verdict, reason: "" };
  if (!available) throw new Refusal("ACTION_UNAVAILABLE", reason || "The page does not allow it now.");
}

/** Turns a capability and its `record` into one listed action. The risk is the capability's, as describe gave it. */
export function resolve({ capability, input: given }: Invocation, listing: Listing): [Member, Risk, Input] {
  const members = listing.families.get(capability) ?? [];
  const [first] = members;
  if (first && first.record === undefined) return [first, listing.riskOf(members), given];
  const { record, ...input } = given;
  const member = members.find((one) => one.record === String(record));
  if (member) return [member, listing.riskOf(members), input];

  // A snapshot lists only one unavailable row of each kind. Of a hidden action, not even that is told.
  const isKnown = (id: string): boolean => id === capability || listing.split(id).capability === capability;
  if (!first && !listing.snapshot.unavailable?.some(({ id }) => isKnown(id))) {
    throw new BadRequest("CAPABILITY_NOT_EXPOSED", `The page offers no capability "${capability}".`);
  }
  for (const id of [capability, `${capability}@${record}`, `${capability}:${record}`]) {
    refuseIfUnavailable(listing.registry.get(id));
  }
  if (record === undefined)
    throw new BadRequest("INVALID_REQUEST", `"${capability}" needs "record", the id of a row.`);
  throw new BadRequest("INVALID_REQUEST", `There is no record "${record}" with the action "${capability}".`);
}

/** Has the page bring an action into view. Whether that worked is for the next step to judge. */
export async function reveal(id: string, registry: PageRegistry): Promise<void> {
  const isInView = (): boolean => registry.get(id)?.isVisible?.() ?? true;
  if (isInView()) return;
  const deadline = performance.now() + LIMIT.REVEAL_MS;
  await within(LIMIT.REVEAL_MS, (async () => registry.get(id)?.reveal?.())().catch(reportError));
  await frame();
  while (!isInView() && performance.now() < deadline) await within(POLL_MS);
}

/** Finds an action in a fresh snapshot, and makes sure that a person could work it now, within what was approved. */
export function checkReachable(
  id: string,
  approved: Risk,
  registry: PageRegistry,
): [Member, Binding, Listing] {
  const listing = new Listing(registry);
  const [member, binding] = [listing.actions.get(id), registry.get(id)];
  if (!binding) throw new Refusal("ACTION_UNAVAILABLE", GONE);
  refuseIfUnavailable(binding);
  if (binding.isVisible?.() === false) {
    const cause = document.hidden ? " The page notices a scroll only while its tab is shown." : "";
    throw new Refusal("ACTION_UNAVAILABLE", `It could not be brought into view.${cause}`);
  }
  if (!member) throw new Refusal("ACTION_UNAVAILABLE", "The page does not offer it to assistants.");
  const risk = listing.riskOf([member]);
  if (risk.kind > approved.kind || risk.approval > approved.approval) {
    throw new Refusal("PERMISSION_DENIED", `"${id}" has more risk than was approved.`);
  }
  return [member, binding, listing];
}

/** A flow that is sure to stop at a hidden step is not begun. */
export function checkSteps({ steps = [] }: Binding, registry: PageRegistry): void {
  if (
    steps.some(({ action, optional }) => !optional && registry.get(action)?.descriptor.modelVisible === false)
  ) {
    throw new Refusal(
      "ACTION_UNAVAILABLE",
      "One of its steps is an action that the page hides from assistants.",
    );
  }
}
