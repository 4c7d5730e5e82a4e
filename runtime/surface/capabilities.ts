import type { Capability, Unavailable } from "../../protocol/index.ts";
import { causeOf } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import { generalize } from "../registry/fold.ts";
import { handoffOf } from "../registry/handoff.ts";
import { type Action, idOf, type Region, toolOf } from "../registry/model.ts";
import { rowTexts } from "../registry/records.ts";
import { APPROVALS, EFFECTS, isExposed, KINDS, type Risk, riskOf } from "../registry/risk.ts";
import { schemaOf } from "../registry/schema.ts";
import type { Schema } from "../types.ts";
import type { Counts } from "./regions.ts";
import type { Scene } from "./scene.ts";

/** How many rows are compared to find the schema and description that they share. */
const SAMPLE = 12;

type Refused = [action: Action, reason: string];

export interface Survey {
  capabilities: Capability[];
  unavailable: Unavailable[];
  unavailableTotal: number;
  counts: Map<Region | undefined, Counts>;
}

/**
 * Judges every exposed action, and folds those of rows into one capability each. `named` rows get priority.
 * Of a capability that `isBrief`, it finds out only whether it is there, and gives only the id. With a `focus`,
 * it leaves out all others.
 */
export function survey(
  scene: Scene,
  named: readonly string[],
  focus?: string,
  isBrief?: (id: string) => unknown,
): Survey {
  const { catalog, reader, registry, isLong } = scene;
  const capabilities: Capability[] = [];
  const counts: Survey["counts"] = new Map();
  // The list is bounded, so it takes the named rows, the page's own actions, the rows in view, and then others.
  const ranks: [Refused[], Refused[], Refused[], Refused[]] = [[], [], [], []];
  const [namedRows, ofPage, shownRows, otherRows] = ranks;
  let unavailableTotal = 0;

  for (const { id, actions } of catalog.families.values()) {
    if (id !== (focus ?? id)) continue;
    const brief = isBrief?.(id);
    const risk = reader.attempt(id, () => riskOf(actions, catalog));
    if (!risk || !isExposed(registry.options, id, risk)) continue;
    const usable: Action[] = [];
    let [total, offscreen] = [0, 0];
    for (const action of actions) {
      const { row, region } = action;
      if (!scene.isActive(region)) continue;
      const isNamed = row !== undefined && named.includes(row.id);
      const isFar = isLong && row !== undefined && !isNamed && !scene.rowsInView().has(row);
      let reason = scene.whyUnavailable(action, isFar && usable.length > 0);
      const place = isFar ? undefined : scene.locate(action, !reason && !(isLong && row));
      reason ??= place?.covered;
      const count = counts.get(region) ?? { total: 0, visible: 0 };
      counts.set(region, count);
      count.total++;
      total++;
      if (place?.inView) count.visible++;
      else offscreen++;
      if (reason) {
        unavailableTotal++;
        const ofRow = place?.inView ? shownRows : otherRows;
        const rank = isNamed ? namedRows : row ? ofRow : ofPage;
        if (rank.length < LIMIT.UNAVAILABLE) rank.push([action, reason]);
      } else if (usable.length < SAMPLE) {
        usable.push(action);
        if (brief) break;
      }
    }
    // The rows that are not rendered may allow what these do not.
    const [first] = actions;
    if (usable.length === 0 && total > 0 && first && registry.collections.ownerOf(first.row))
      usable.push(first);
    if (usable.length === 0) continue;
    try {
      const isFolded = usable[0]?.row !== undefined;
      capabilities.push({
        ...(brief ? ({ id } as Capability) : describeCapability(usable, risk, scene)),
        record: isFolded ? { param: "record", total, offscreen: offscreen || undefined } : undefined,
        offscreen: (!isFolded && offscreen > 0) || undefined,
      });
    } catch (thrown) {
      const code = toolOf(usable[0] as Action).params ? "INVALID_SCHEMA" : "INVALID_ACTION";
      reader.fault(code, id, `"${id}" cannot be used: ${causeOf(thrown)}.`);
    }
  }

  const unavailable = ranks
    .flat()
    .slice(0, LIMIT.UNAVAILABLE)
    .map(([action, reason]) => unavailableOf(action, reason, scene));
  return { capabilities, unavailable, unavailableTotal, counts };
}

export const unavailableOf = (action: Action, reason: string, { reader }: Scene): Unavailable => ({
  id: idOf(action),
  description: reader.text(toolOf(action).desc, LIMIT.DESCRIPTION),
  reason: reader.text(reason, LIMIT.DESCRIPTION),
  scopePath: action.region?.path,
});

export function describeCapability(actions: Action[], risk: Risk, { reader }: Scene): Capability {
  const first = actions[0] as Action;
  const { kind, label, examples, steps } = toolOf(first);
  const handoff = handoffOf(first);
  if (kind !== undefined && !KINDS.includes(kind)) {
    reader.fault("INVALID_ACTION", first.capability, `"${kind}" is not read, write or danger.`);
  }
  const sharesRegion = actions.every(({ region }) => region === first.region);
  return {
    id: first.capability,
    description: reader.text(
      sharedText(actions, (action) => toolOf(action).desc),
      LIMIT.DESCRIPTION,
    ),
    effect: EFFECTS[risk.kind] as Capability["effect"],
    inputSchema: sharedSchema(actions),
    approval: risk.approval > 0 ? APPROVALS[risk.approval] : undefined,
    scopePath: sharesRegion ? first.region?.path : undefined,
    handoff: handoff && { reason: reader.text(handoff.reason, LIMIT.DESCRIPTION) },
    flowSteps: steps?.map((step) => reader.text(step.action, LIMIT.ID)),
    label: label && reader.optional(sharedText(actions, (action) => toolOf(action).label ?? "")),
    examples: examples?.slice(0, 5).map((example) => reader.text(example, LIMIT.LABEL)),
  };
}

/** One text for all rows. A text that they all have is left alone, even if a row's label occurs in it. */
function sharedText(actions: Action[], textOf: (action: Action) => string): string {
  const first = actions[0] as Action;
  const text = textOf(first);
  if (!first.row || (actions.length > 1 && actions.every((action) => textOf(action) === text))) return text;
  return generalize(text, rowTexts(first.row));
}

/** Rows may offer different options. Then the capability allows them all, and each row checks its own. */
function sharedSchema(actions: Action[]): Schema | undefined {
  const [first, ...others] = actions.map(schemaOf);
  const text = JSON.stringify(first);
  if (!first || others.every((schema) => JSON.stringify(schema) === text)) return first;
  const loosen = ({ type, description }: Schema) => ({ type, description });
  const properties = Object.entries(first.properties ?? {}).map(([name, schema]) => [name, loosen(schema)]);
  return { ...first, properties: Object.fromEntries(properties) };
}
