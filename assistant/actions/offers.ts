import type {
  Capability,
  Page,
  PageContext,
  PageRecord,
  Problem,
  Snapshot,
  Unavailable,
  Withheld,
} from "../../protocol";
import { matcherOf } from "../../protocol/search";

export interface DescribedPage {
  page: Page;
  snapshot: Snapshot;
  withheld?: Withheld[];
}

/** A line of the action menu. One with no capability is unavailable, or has the policy's refusal. */
export interface Offer {
  page: Page;
  id: string;
  description: string;
  capability?: Capability;
  reason?: string;
  refusal?: Problem;
}

export const isRowOf = ({ id }: Unavailable, capability: string, record: string): boolean =>
  id === `${capability}@${record}` || id === `${capability}:${record}`;

/** Leaves out the records of other regions. A page does not say more exactly which rows have a capability. */
export function rowsFor(
  { scopePath = [], record }: Capability,
  { records, regions }: PageContext,
): PageRecord[] {
  if (record?.collection) return (records ?? []).filter(({ scope }) => scope === record.collection);
  const placed = regions?.some(({ id }) => scopePath.includes(id));
  return (records ?? []).filter(({ scope }) => !placed || !scope || scopePath.includes(scope));
}

function offersOf({ page, snapshot, withheld = [] }: DescribedPage): Offer[] {
  const { capabilities, context } = snapshot;
  // A folded capability's unavailable rows are shown in its row picker.
  const isFolded = ({ id }: Unavailable): boolean =>
    capabilities.some((one) => one.record && (id.startsWith(`${one.id}@`) || id.startsWith(`${one.id}:`)));
  return [
    ...capabilities.map((capability) => ({
      page,
      capability,
      id: capability.id,
      description: capability.description,
    })),
    ...(context.unavailable ?? [])
      .filter((action) => !isFolded(action))
      .map((action) => ({ page, ...action })),
    ...withheld.map((action) => ({ page, ...action })),
  ];
}

/** The actions that hold every word: the one with the first as its id, then available ones, then those that it begins. */
function holding(offers: Offer[], words: string[]): Offer[] {
  const [matches, first = ""] = [matcherOf(words.join(" ")), words[0]?.toLowerCase()];
  const rank = ({ id, capability }: Offer): number =>
    (id.toLowerCase() === first ? 0 : 4) +
    (capability ? 0 : 2) +
    (id.toLowerCase().startsWith(first) ? 0 : 1);
  return offers
    .filter(({ id, description, capability }) => matches(`${id} ${description} ${capability?.label ?? ""}`))
    .sort((a, b) => rank(a) - rank(b));
}

// A name is looked for in this many words at the start of a command.
const MOST_WORDS_IN_NAME = 8;

/** Reads a command such as "add buy milk": as many words as name some action, and the rest as its argument. */
export function matchingOffers(
  described: DescribedPage[],
  command: string,
): { offers: Offer[]; argument: string } {
  const all = described.flatMap(offersOf);
  const words = [...command.matchAll(/\S+/g)];
  const isId = all.some(({ id }) => id.toLowerCase() === words[0]?.[0].toLowerCase());
  const start = (count: number): Offer[] =>
    holding(
      all,
      words.slice(0, count).map(([word]) => word),
    );
  let count = Math.min(words.length, MOST_WORDS_IN_NAME);
  // After an exact id, words count as a name only if all of them do: the "a" of "add a stamp" is no part of one.
  while (count > 1 && start(count).length === 0) count = isId ? 1 : count - 1;
  return { offers: start(count), argument: command.slice(words[count]?.index ?? command.length).trim() };
}

const MOST_STARTERS = 4;

/** The page's own examples, one from each task and capability before a second from any. */
export function startersOf(described: DescribedPage[]): string[] {
  const ranked = described
    .flatMap(({ snapshot }) => [...(snapshot.tasks ?? []), ...snapshot.capabilities])
    .flatMap(({ examples }) => (examples ?? []).map((text, rank) => ({ text: text.trim(), rank })))
    .sort((a, b) => a.rank - b.rank);
  return [...new Set(ranked.map(({ text }) => text))].filter(Boolean).slice(0, MOST_STARTERS);
}
