import type { DescribeInput, Snapshot } from "../../protocol/index.ts";
import * as LIMIT from "../limits.ts";
import { survey } from "./capabilities.ts";
import { describeCollections, refusedBy, withCollections } from "./collections.ts";
import { pageIdentity, readState } from "./context.ts";
import { readFeedback } from "./feedback.ts";
import type { Finding } from "./find.ts";
import { chooseRecords, readAll } from "./records.ts";
import { describeRegions } from "./regions.ts";
import type { Scene } from "./scene.ts";

/** What a surface remembers from one describe to the next. */
export interface Memory {
  capabilities?: string;
  freeText?: string;
}

export function describe(
  input: DescribeInput,
  scene: Scene,
  memory: Memory,
  finding?: Finding,
  isRetry = false,
): Snapshot {
  const { reader, rows, catalog } = scene;
  const known = reader.vault.size;
  for (const { code, id, message } of catalog.faults) reader.fault(code, id, message);
  const [state, feedback, page] = [readState(scene), readFeedback(scene), pageIdentity(scene)];
  const records = finding?.read(scene) ?? chooseRecords(input, scene);
  catalog.focus = input.focus;
  const surveyed = survey(scene, [input.record ?? []].flat(), input.focus);
  const declared = withCollections(surveyed.capabilities, scene, input.focus);
  const refused = refusedBy(finding?.rows.slice(0, LIMIT.RECORD_IDS) ?? [], declared, scene);
  const unavailable = [...refused, ...surveyed.unavailable].slice(0, LIMIT.UNAVAILABLE);
  const [collections, total] = [describeCollections(scene, finding), finding?.total ?? rows.length];

  // Any text may quote a sensitive value of a row that this snapshot leaves out.
  const freeText = JSON.stringify([feedback, page, reader.vault.size > 0 && [state, unavailable]]);
  if (!scene.isLong || freeText !== memory.freeText) readAll(scene);
  memory.freeText = freeText;
  // A text may have been cut in the middle of a secret that was not known yet.
  if (reader.vault.size > known && !isRetry) return describe(input, scene, memory, finding, true);

  const { regions, generated } = describeRegions(scene, surveyed.counts);
  const all = [...declared, ...generated];
  if (all.length > LIMIT.CAPABILITIES) {
    reader.fault("TOO_MANY", undefined, `A page has at most ${LIMIT.CAPABILITIES} capabilities.`);
  }
  const capabilities = all.slice(0, LIMIT.CAPABILITIES);
  const listed = JSON.stringify(capabilities);
  const isUnchanged = input.capabilities === "changed" && listed === memory.capabilities;
  memory.capabilities = listed;

  return {
    app: reader.optional(scene.registry.options.app),
    capabilities: isUnchanged ? [] : capabilities,
    capabilitiesUnchanged: isUnchanged || undefined,
    capabilitiesTotal: all.length,
    context: {
      page,
      regions,
      ...records,
      recordIds: finding?.ids ?? rows.slice(0, LIMIT.RECORD_IDS).map(({ id }) => id),
      recordIdsTotal: total,
      recordsTotal: total,
      collections,
      state,
      feedback: feedback.slice(0, LIMIT.FEEDBACK),
      feedbackTotal: feedback.length,
      unavailable,
      unavailableTotal: surveyed.unavailableTotal + refused.length,
      faults: reader.faults.length > 0 ? reader.faults : undefined,
    },
  };
}
