import type { ActionRef } from "../../../protocol";
import type { Subject } from "../../../runtime/executor/carry-out";
import type { Observation } from "../../../runtime/executor/changes";
import { Reader } from "../../../runtime/registry/reader";
import type { Risk } from "../../../runtime/registry/risk";
import type { Vault } from "../../../runtime/registry/sensitive";
import { capabilitiesOf } from "./describe";
import { Listing } from "./listing";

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
    recordOf: (id) => listing.records.get(id),
  };
}

/** An attached page, from the moment before an action. */
export function subjectOf(before: Listing, action: ActionRef, risk: Risk, vault: Vault): Subject {
  const { registry } = before;
  const glance = () => registry.snapshot({ recordLimit: 0 });
  return {
    reader: new Reader(vault),
    risk,
    isForeign: true,
    before: observe(before, before, action),
    observe() {
      const now = new Listing(registry);
      return [observe(before, now, action), observe(now, before, action)];
    },
    feedback: () => glance().feedback ?? [],
    values: () => ({ state: glance().state ?? {} }),
  };
}
