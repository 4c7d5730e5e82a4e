import type { CheckFacts, Finding, Phrase } from "../../../../protocol";
import { phrase } from "../../../../protocol/phrase";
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
export type Found = Pick<Finding, "rule" | "severity"> & {
  message: string | Phrase;
  fix: string | Phrase;
  element?: Element;
};

export type Rule = (facts: Facts) => Iterable<Found> | Promise<Found[]>;

/** Lists a few ids, and counts the rest. */
export function some(ids: string[]): string | Phrase {
  const listed = ids
    .slice(0, 3)
    .map((id) => `"${id}"`)
    .join(", ");
  return ids.length > 3 ? phrase("{0} and {1} more", listed, ids.length - 3) : listed;
}

export const listName = (region: string | undefined): Phrase =>
  region ? phrase('The region "{0}"', region) : phrase("The page");
