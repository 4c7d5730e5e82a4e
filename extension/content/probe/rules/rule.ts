import type { CheckFacts, Finding } from "../../../../protocol";
import type { Declarations } from "../declarations";
import type { History } from "../history";

/** On a page without the feature "inspect", `declared` is empty, and rules go by the snapshot alone. */
export interface Facts extends CheckFacts {
  declared: Declarations;
  history: History;
  /** Those whose markup counts. */
  elements: Element[];
}

/** A message names ids and keys, and never a value. */
export type Found = Omit<Finding, "element"> & { element?: Element };

export type Rule = (facts: Facts) => Iterable<Found> | Promise<Found[]>;

/** Lists a few ids, and counts the rest. */
export function some(ids: string[]): string {
  const listed = ids
    .slice(0, 3)
    .map((id) => `"${id}"`)
    .join(", ");
  return ids.length > 3 ? `${listed} and ${ids.length - 3} more` : listed;
}

export const listName = (region: string | undefined): string =>
  region ? `The region "${region}"` : "The page";
