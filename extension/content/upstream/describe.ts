import type { Capability, DescribeInput, PageContext, PageRecord, Snapshot } from "../../../protocol";
import { BadRequest } from "../../../runtime/failure";
import * as LIMIT from "../../../runtime/limits";
import { generalize } from "../../../runtime/registry/fold";
import { APPROVALS, EFFECTS } from "../../../runtime/registry/risk";
import type { Schema } from "../../../runtime/types";
import type { Listing, Member } from "./listing";

const DEFAULT_LIMIT = 8;

/** The page's code gets no input that the page did not declare. */
export const schemaOf = ({ params }: Pick<Member, "params">): Schema => ({
  type: "object",
  additionalProperties: false,
  ...params,
});

/** Rows may offer different options. Then the capability allows them all, and each row checks its own. */
function sharedSchema(first: Member, members: Member[]): Schema {
  const text = JSON.stringify(first.params);
  if (members.every(({ params }) => JSON.stringify(params) === text)) return schemaOf(first);
  const all = members.flatMap(({ params }) => Object.entries<Schema>({ ...(params?.properties as object) }));
  const properties = all.map(([name, { type, description }]) => [name, { type, description }]);
  return { type: "object", properties: Object.fromEntries(properties) };
}

function sharedText(members: Member[], read: (member: Member) => unknown, row?: PageRecord): string {
  const text = read(members[0] as Member);
  if (typeof text !== "string") return "";
  if (!row || (members.length > 1 && members.every((member) => read(member) === text))) return text;
  const texts = [row.label, ...Object.values(row.fields), row.id].filter((one) => typeof one === "string");
  return generalize(text, texts);
}

export function capabilitiesOf(listing: Listing): Capability[] {
  return Array.from(listing.families, ([id, members]) => {
    const first = members[0] as Member;
    const row = first.record === undefined ? undefined : listing.records.get(first.record);
    const { kind, approval } = listing.riskOf(members);
    const offscreen = members.filter((member) => member.offscreen).length;
    const handoff = listing.handoffOf(members.find((member) => member.handoff) ?? first);
    const shared = (read: (member: Member) => unknown): string => sharedText(members, read, row);
    // The surface redacts the keys that our own runtime writes, and these are not among them.
    const guidance: typeof shared = (read) => listing.registry.redactText(shared(read));
    return {
      id,
      description: shared((one) => one.description),
      label: shared((one) => one.label) || undefined,
      summary: guidance((one) => one.summary) || undefined,
      playbook: Array.isArray(first.playbook)
        ? first.playbook.map((_, step) => guidance((one) => one.playbook?.[step]))
        : undefined,
      successHint: guidance((one) => one.successHint) || undefined,
      effect: EFFECTS[kind] ?? "destructive",
      approval: APPROVALS[approval],
      inputSchema: sharedSchema(first, members),
      record: row && { param: "record", total: members.length, offscreen: offscreen || undefined },
      scopePath: first.scopePath,
      handoff: handoff && { reason: handoff.reason },
      flowSteps: first.flowSteps,
      examples: first.examples,
    };
  });
}

function chooseRecords(
  input: DescribeInput,
  { records }: Listing,
): Pick<PageContext, "records" | "recordWindow"> {
  const named = (id: string): PageRecord => {
    const record = records.get(id);
    if (!record) throw new BadRequest("INVALID_REQUEST", `There is no record "${id}".`);
    return record;
  };
  if (input.record) return { records: [input.record].flat().map(named) };
  const { offset = 0, limit = input.offset === undefined ? LIMIT.RECORDS : DEFAULT_LIMIT } = input;
  const chosen = [...records.values()].slice(offset, offset + limit);
  const next = offset + limit < records.size ? offset + limit : undefined;
  return {
    records: chosen,
    recordWindow: { offset, limit, returned: chosen.length, total: records.size, next },
  };
}

export function describe(input: DescribeInput, listing: Listing): Snapshot {
  const {
    page,
    scopes = [],
    state = {},
    feedback = [],
    unavailable = [],
    unavailableTotal,
  } = listing.snapshot;
  return {
    capabilities: capabilitiesOf(listing),
    context: {
      page,
      regions: scopes,
      ...chooseRecords(input, listing),
      recordIds: [...listing.records.keys()].slice(0, LIMIT.RECORD_IDS),
      // Upstream's own total counts the records of inactive regions too, which cannot be paged to.
      recordIdsTotal: listing.records.size,
      recordsTotal: listing.records.size,
      state,
      feedback,
      feedbackTotal: feedback.length,
      unavailable: unavailable.map(({ id, description, reason, scopePath }) => ({
        id,
        description,
        reason,
        scopePath,
      })),
      unavailableTotal: unavailableTotal ?? unavailable.length,
    },
  };
}
