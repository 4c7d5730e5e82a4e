// What collections add to a snapshot, beside their records.
import type { Capability, Collection, Unavailable } from "../../protocol/index.ts";
import { causeOf } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import { actionOn } from "../records/actions.ts";
import { whyUnusable } from "../records/collections.ts";
import { EFFECTS, isExposed, riskOf } from "../registry/risk.ts";
import { describeCapability, unavailableOf } from "./capabilities.ts";
import type { Finding } from "./find.ts";
import type { Scene } from "./scene.ts";

export function describeCollections(
  { registry, reader }: Scene,
  finding?: Finding,
): Collection[] | undefined {
  const { collections } = registry;
  for (const source of collections.declared) {
    const cause = whyUnusable(source);
    if (cause) reader.fault("INVALID_COLLECTION", source.value?.id, cause);
  }
  for (const [source, cause] of finding?.failures ?? [])
    reader.fault("SOURCE_FAILED", source.value.id, cause);
  const all = collections.all.map((source) => ({
    id: reader.text(source.value.id, LIMIT.ID),
    label: reader.optional(source.value.label),
    fields: [...source.names].slice(0, LIMIT.STATE_KEYS).map((name) => reader.text(name, LIMIT.LABEL)),
    total: source.total,
    partial: finding?.gaps.get(source),
  }));
  return all.length > 0 ? all : undefined;
}

/**
 * Adds each collection's own actions, and widens those on its rendered rows to all its rows. One of those stays on
 * offer while no rendered row has it.
 */
export function withCollections(declared: Capability[], scene: Scene, focus?: string): Capability[] {
  const { registry, catalog, reader } = scene;
  const byId = new Map(declared.map((capability) => [capability.id, capability]));
  for (const source of registry.collections.all) {
    const record = { param: "record", total: source.total ?? 0, collection: source.value.id };
    for (const capability of declared) {
      if (registry.collections.behind(capability.id, catalog)[0] === source)
        source.onElements.set(capability.id, capability);
    }
    for (const [id, capability] of source.onElements) {
      const risk = { kind: EFFECTS.indexOf(capability.effect), approval: 0 };
      const isAway =
        !catalog.families.has(id) && id === (focus ?? id) && isExposed(registry.options, id, risk);
      if (isAway || byId.get(id) === capability) byId.set(id, { ...capability, record });
    }
    for (const tool of source.value.actions ?? []) {
      const action = { ...actionOn(source, tool), row: undefined };
      const risk = riskOf([action], catalog);
      if (tool.id !== (focus ?? tool.id) || !isExposed(registry.options, tool.id, risk)) continue;
      try {
        byId.set(tool.id, { ...describeCapability([action], risk, scene), record });
      } catch (thrown) {
        reader.fault("INVALID_SCHEMA", tool.id, `"${tool.id}" cannot be used: ${causeOf(thrown)}.`);
      }
    }
  }
  return [...byId.values()];
}

/** Which of the offered actions of their collections these rows refuse. */
export function refusedBy(rows: Finding["rows"], offered: Capability[], scene: Scene): Unavailable[] {
  return rows.flatMap(([source, row]) =>
    (source.value.actions ?? []).flatMap((tool) => {
      const action = actionOn(source, tool, row);
      const reason = offered.some(({ id }) => id === tool.id) && scene.whyUnavailable(action);
      return reason ? unavailableOf(action, reason, scene) : [];
    }),
  );
}
