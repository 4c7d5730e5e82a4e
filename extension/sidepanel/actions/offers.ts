import type { Capability, Page, PageContext, PageRecord, Snapshot, Unavailable } from "../../../protocol";

export interface DescribedPage {
  page: Page;
  snapshot: Snapshot;
}

/** A line of the action menu. One with no capability is unavailable. */
export interface Offer {
  page: Page;
  id: string;
  description: string;
  capability?: Capability;
  reason?: string;
}

export const isRowOf = ({ id }: Unavailable, capability: string, record: string): boolean =>
  id === `${capability}@${record}` || id === `${capability}:${record}`;

/** Leaves out the records of other regions. A page does not say more exactly which rows have a capability. */
export function rowsFor({ scopePath = [] }: Capability, { records, regions }: PageContext): PageRecord[] {
  const placed = regions?.some(({ id }) => scopePath.includes(id));
  return (records ?? []).filter(({ scope }) => !placed || !scope || scopePath.includes(scope));
}

function offersOf({ page, snapshot }: DescribedPage): Offer[] {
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
  ];
}

/** The actions that hold every word of the filter: available ones first, then those that it begins. */
export function matchingOffers(described: DescribedPage[], filter: string): Offer[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  const rank = ({ id, capability }: Offer): number =>
    (capability ? 0 : 2) + (id.toLowerCase().startsWith(words[0] ?? "") ? 0 : 1);
  return described
    .flatMap(offersOf)
    .filter(({ id, description, capability }) => {
      const text = `${id} ${description} ${capability?.label ?? ""}`.toLowerCase();
      return words.every((word) => text.includes(word));
    })
    .sort((a, b) => rank(a) - rank(b));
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
