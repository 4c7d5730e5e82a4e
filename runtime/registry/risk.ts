import type { Kind, PlingOptions } from "../types.ts";
import { fold } from "./fold.ts";
import { type Action, type Catalog, type Family, toolOf } from "./model.ts";

/** Positions in KINDS and APPROVALS, so that the strictest is the greatest. */
export interface Risk {
  kind: number;
  approval: number;
}

export const KINDS = ["read", "write", "danger"] as const;
export const EFFECTS = ["read", "write", "destructive"] as const;
export const APPROVALS = ["none", "ask", "always"] as const;

/** The families that a step's id can come to name, once its slots are filled. */
function familiesOfStep(id: string, catalog: Catalog): Family[] {
  const { capability } = fold(id, undefined, (row) => catalog.rowById.has(row) || row.includes("{{"));
  const [fixed = "", ...slots] = capability.split("{{");
  const all = [...catalog.families.values()];
  return all.filter((family) => (slots.length > 0 ? family.id.startsWith(fixed) : family.id === capability));
}

/** The strictest risk among some actions and their steps. A kind that is misspelt counts as danger. */
export function riskOf(actions: readonly Action[], catalog: Catalog, seen = new Set<Family>()): Risk {
  let [kind, approval] = [0, 0];
  for (const action of actions) {
    const tool = toolOf(action);
    const declared = tool.kind ?? (tool.steps ? "read" : "write");
    const own = declared === "read" ? 0 : declared === "write" ? 1 : 2;
    kind = Math.max(kind, own);
    approval = Math.max(approval, own === 2 || tool.confirm === "always" ? 2 : tool.confirm ? 1 : 0);
    if (!Array.isArray(tool.steps)) continue;
    for (const step of tool.steps) {
      const families = familiesOfStep(String(step?.action), catalog);
      // A step that is not on the page yet is taken to write. If it proves stricter, it is not run.
      if (families.length === 0) kind = Math.max(kind, 1);
      for (const family of families.filter((other) => !seen.has(other))) {
        const risk = riskOf(family.actions, catalog, seen.add(family));
        [kind, approval] = [Math.max(kind, risk.kind), Math.max(approval, risk.approval)];
      }
    }
  }
  return { kind, approval };
}

/** The one filter for describe and invoke. A predicate that throws exposes nothing. */
export function isExposed({ expose }: PlingOptions, id: string, risk: Risk): boolean {
  if (typeof expose !== "function") return expose?.includes(id) ?? true;
  try {
    return Boolean(expose({ id, kind: KINDS[risk.kind] as Kind }));
  } catch {
    return false;
  }
}
