// What only time shows: ids that do not last, and rows that come as a list scrolls.
import type { PageRecord } from "../../../protocol";
import { scrollAxis } from "../../../runtime/dom/sight.ts";
import { closest, parentOf } from "../../../runtime/dom/tree.ts";
import type { Declarations } from "./declarations";

const RENDER_MS = 1200;

export class History {
  /** A record that kept its content and changed its id. */
  renamed?: { from: string; to: string };
  /** The regions that showed new rows when scrolled. "" is the page itself. */
  grown = new Set<string>();
  private ids = new Map<string, string>();

  note(records: PageRecord[]): void {
    const contentOf = ({ id, label, fields }: PageRecord): string =>
      JSON.stringify(
        [label, ...Object.values(fields ?? {})].filter((part) => part !== undefined && String(part) !== id),
      );
    const unique = [...Map.groupBy(records, contentOf)].filter(
      ([content, alike]) => alike.length === 1 && content !== "[]",
    );
    const ids = new Map(unique.map(([content, [record]]) => [content, record?.id ?? ""]));
    const renames = [...ids].flatMap(([content, to]) => {
      const from = this.ids.get(content);
      return from && from !== to ? { from, to } : [];
    });
    // One alone may have been deleted and made again.
    if (renames.length > 1) this.renamed = renames[0];
    this.ids = ids;
  }

  /** Scrolls every list to its end, gives the page time to render, and scrolls back. */
  async exercise(ask: () => Declarations): Promise<void> {
    const { rows } = ask();
    const textsBefore = new Set(rows.map(({ element }) => element.textContent));
    const lists = Map.groupBy(rows, ({ region = "" }) => region);
    const scrollers = Array.from(lists.values(), ([first]) => {
      const scroller = first && closest(parentOf(first.element), scrollAxis);
      return scroller ?? document.scrollingElement ?? document.documentElement;
    });
    const places = scrollers.map((scroller) => [scroller, scroller.scrollTop] as const);
    for (const scroller of scrollers) scroller.scrollTo({ top: scroller.scrollHeight, behavior: "instant" });
    const moved = new Set([...lists.keys()].filter((_, i) => scrollers[i]?.scrollTop !== places[i]?.[1]));
    await new Promise((resolve) => setTimeout(resolve, RENDER_MS));
    const idsBefore = new Set(rows.map(({ record }) => record));
    for (const [region, now] of Map.groupBy(ask().rows, ({ region = "" }) => region)) {
      const fresh = now.filter(({ record }) => !idsBefore.has(record));
      // The same rows under new ids are another fault.
      const isRenamed =
        fresh.length === now.length && fresh.every(({ element }) => textsBefore.has(element.textContent));
      if (moved.has(region) && fresh.length > 0 && !isRenamed) this.grown.add(region);
    }
    for (const [scroller, top] of places) scroller.scrollTo({ top, behavior: "instant" });
    await new Promise((resolve) => setTimeout(resolve, RENDER_MS / 10));
  }
}
