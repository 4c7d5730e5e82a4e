import type { Capability, Region as RegionSummary } from "../../protocol/index.ts";
import { scrollScreen, scrollTo } from "../dom/scroll.ts";
import { scrollAxis } from "../dom/sight.ts";
import * as LIMIT from "../limits.ts";
import { type Region, scopeOf } from "../registry/model.ts";
import { isExposed } from "../registry/risk.ts";
import { objectSchema } from "../registry/schema.ts";
import type { Input } from "../types.ts";
import type { Scene } from "./scene.ts";

/** A `read` action that a region generates. */
export interface Exploration {
  capability: Capability;
  region: Region;
  /** Whether it exists at the moment. */
  isPresent: boolean;
  move(input: Input): void;
}

export interface Counts {
  total: number;
  visible: number;
}

const DIRECTION = objectSchema([["direction", { type: "string", enum: ["next", "prev"] }, true]]);

export function explorationsOf(region: Region, scene: Scene): Exploration[] {
  const { id, element, path: scopePath } = region;
  const name = scene.reader.optional(scopeOf(region).label) ?? id;
  const isShown = scene.sight.shownPart(element) !== undefined;
  const { height } = element.getBoundingClientRect();
  const isActive = scene.isActive(region);
  const explorations: Exploration[] = [
    {
      region,
      capability: {
        id: `pling_scroll_${id}`,
        description: `Scroll ${name} one screen down (next) or up (prev)`,
        effect: "read",
        inputSchema: DIRECTION,
        scopePath,
      },
      isPresent: isActive && isShown && scrollAxis(element) !== undefined,
      move: ({ direction }) => scrollScreen(element, direction === "prev" ? -1 : 1),
    },
    {
      region,
      capability: {
        id: `pling_reveal_${id}`,
        description: `Bring ${name} into view`,
        effect: "read",
        scopePath,
      },
      isPresent: isActive && !isShown && height > 0,
      move: () => scrollTo(element, height > innerHeight ? "start" : "center"),
    },
  ];
  const { options } = scene.registry;
  return explorations.filter(({ capability }) => isExposed(options, capability.id, { kind: 0, approval: 0 }));
}

/** Describes the regions, given the actions directly in each, and gives the actions that they generate. */
export function describeRegions(scene: Scene, direct: Map<Region | undefined, Counts>) {
  const { reader, catalog } = scene;
  const generated: Capability[] = [];
  const regions = Array.from(catalog.regions.values(), (region): RegionSummary => {
    const counts = { total: 0, visible: 0 };
    for (const [inner, { total, visible }] of direct) {
      if (!inner?.path.includes(region.id)) continue;
      counts.total += total;
      counts.visible += visible;
    }
    const active = scene.isActive(region);
    const explorations = reader.attempt(region.id, () => explorationsOf(region, scene)) ?? [];
    const present = explorations.filter(({ isPresent }) => isPresent).map(({ capability }) => capability);
    generated.push(...present);
    const texts = reader.attempt(region.id, () => {
      const { label, description, role } = scopeOf(region);
      return {
        label: reader.optional(label),
        description: reader.optional(description, LIMIT.DESCRIPTION),
        role: reader.optional(role),
      };
    });
    return {
      id: region.id,
      ...texts,
      parent: region.parent?.id,
      depth: region.path.length - 1,
      active,
      ...counts,
      hasMore: active && (counts.visible < counts.total || scrollAxis(region.element) !== undefined),
      explore: present.map(({ id }) => id),
    };
  });
  return { regions, generated };
}
