import { BEHIND_MODAL, coveredBy, GONE, whyHidden, whyUnusable } from "../dom/availability.ts";
import { hostOf, isVeiled } from "../dom/hover.ts";
import { isBehind, isPassing, topModal } from "../dom/layers.ts";
import { canScrollClear, faceOf, isDisplayed, Sight } from "../dom/sight.ts";
import { contains } from "../dom/tree.ts";
import { causeOf } from "../failure.ts";
import * as LIMIT from "../limits.ts";
import { type Action, type Catalog, idOf, type Region, type Row, toolOf } from "../registry/model.ts";
import { Reader } from "../registry/reader.ts";
import type { Registry } from "../registry/registry.ts";
import { sensitive } from "../registry/sensitive.ts";
import { targetOf } from "../registry/target.ts";

/** In a long list, rows are ruled out of view in runs of this many, by the two at the ends. */
const RUN = 48;

/** The page at one moment: what is declared, and how it stands. It must not be kept across a wait. */
export class Scene {
  registry: Registry;
  catalog: Catalog;
  reader: Reader;
  sight = new Sight();
  /** The rows that are not in an inactive region, in the page's order. */
  rows: Row[];
  #modal: Element | undefined;
  #inactive = new Map<Region | undefined, string>();
  #shown?: Set<Row>;

  constructor(registry: Registry, thorough = false) {
    this.registry = registry;
    this.catalog = registry.catalog(thorough);
    this.reader = new Reader(registry.vault);
    for (const { value } of this.catalog.passwords) registry.vault.conceal(sensitive(value));
    this.#modal = topModal(this.catalog.dialogs);
    for (const region of this.catalog.regions.values()) {
      const { element } = region;
      const isShutOff = this.#modal && isBehind(element, this.#modal) && !contains(element, this.#modal);
      const reason = isShutOff && isDisplayed(element) ? BEHIND_MODAL : whyHidden(element);
      if (reason) this.#inactive.set(region, reason);
    }
    const { rows } = this.catalog;
    this.rows = this.#inactive.size > 0 ? rows.filter((row) => this.isActive(row.region)) : rows;
  }

  isActive(region: Region | undefined): boolean {
    return this.#inactive.size === 0 || !this.#inactive.has(region);
  }

  get isLong(): boolean {
    return this.rows.length > LIMIT.EXACT_ROWS;
  }

  rowsInView(): Set<Row> {
    if (this.#shown) return this.#shown;
    this.#shown = new Set();
    for (let start = 0; start < this.rows.length; start += RUN) {
      const end = Math.min(start + RUN, this.rows.length);
      const [first, last] = [this.rows[start], this.rows[end - 1]] as [Row, Row];
      const isOneList = this.isLong && first.region === last.region;
      if (isOneList && !this.sight.mayShowBetween(first.element, last.element)) continue;
      for (const row of this.rows.slice(start, end)) if (this.sight.inView(row.element)) this.#shown.add(row);
    }
    return this.#shown;
  }

  /** Why an action cannot run, wherever it is scrolled to. `quick` skips what needs the page's layout. */
  whyUnavailable(action: Action, quick = false): string | undefined {
    if (action.ambiguous) return `Two actions have the id "${idOf(action)}".`;
    if (!this.isActive(action.region)) return this.#inactive.get(action.region);
    try {
      const { available } = toolOf(action);
      const verdict = available?.();
      if (typeof verdict === "string" && verdict) return verdict;
      if (verdict === false) return "The page does not allow it now.";
      if (quick && !this.#modal && !(action.element as HTMLButtonElement | undefined)?.disabled)
        return undefined;
      const target = targetOf(action);
      return target === null
        ? GONE
        : target && whyUnusable(target, this.#modal, (face) => this.mayShow(action, face));
    } catch (thrown) {
      const cause = `Reading it threw: ${causeOf(thrown)}`;
      this.reader.fault("GETTER_THREW", idOf(action), cause);
      return cause;
    }
  }

  /** Whether an action's veiled element appears under the pointer. */
  mayShow({ capability }: Action, face: Element): boolean {
    return this.registry.hoverTrials.mayShow(capability, face);
  }

  /** What keeps a click from an element. A toast or a tooltip does not. */
  coverOf(face: Element): Element | undefined {
    const cover = this.sight.coverOf(face);
    return cover && !isPassing(cover, face) ? cover : undefined;
  }

  /** Where an action's target stands. One under a sticky bar is out of view, as a scroll uncovers it. */
  locate(action: Action, hitTest: boolean): { inView: boolean; covered?: string } {
    const target = this.reader.attempt(idOf(action), () => targetOf(action));
    if (!target) return { inView: target === undefined };
    const face = faceOf(target);
    const inView = this.sight.inView(face);
    const cover = inView && hitTest && this.coverOf(face);
    if ((inView ? cover && isVeiled(face) : !isDisplayed(face)) && this.mayShow(action, face))
      return { inView: this.sight.inView(hostOf(face)) };
    if (!cover) return { inView };
    return canScrollClear(cover, face, this.sight.windowOf(face))
      ? { inView: false }
      : { inView: true, covered: coveredBy(cover) };
  }
}
