// What keeps an agent from reaching something that is declared.
import { phrase } from "../../../../protocol/phrase";
import { boxOf, faceOf, Sight, scrollAxis } from "../../../../runtime/dom/sight.ts";
import { closest, parentOf } from "../../../../runtime/dom/tree.ts";
import { selectorOf } from "../selector";
import type { Facts, Found } from "./rule";

export function* wrappedScrollers({ declared }: Facts): Iterable<Found> {
  for (const { region, element } of declared.regions) {
    if (scrollAxis(element) === "top") continue;
    const own = [...declared.rows, ...declared.actions].filter((one) => one.region === region);
    const parents = new Map(own.map((one) => [one.element && parentOf(one.element), one.element]));
    for (const [parent, child] of parents) {
      const scroller = closest(parent ?? null, (outer) => outer === element || scrollAxis(outer));
      if (!child || !scroller || scroller === element || !closest(scroller, (outer) => outer === element))
        continue;
      // A wide table scrolls sideways, and hides no row.
      if (scrollAxis(scroller) === "left" && boxOf(child).left < boxOf(scroller).right) continue;
      yield {
        rule: "scope-not-scroller",
        severity: "error",
        element,
        message: phrase(
          'The region "{0}" is on a wrapper, while {1} inside it scrolls, so an agent cannot scroll it.',
          region,
          selectorOf(scroller),
        ),
        fix: phrase("Move the region to {0}.", selectorOf(scroller)),
      };
      break;
    }
  }
}

export function* inactiveRegions({ snapshot, declared }: Facts): Iterable<Found> {
  for (const { id, active, total } of snapshot.context.regions) {
    const records = declared.rows.filter(({ region }) => region === id).length;
    // Without "inspect", only its actions tell that there is something in it.
    if (active || (declared.regions.length > 0 ? records : total) === 0) continue;
    yield {
      rule: "inactive-region",
      severity: "warning",
      element: declared.elementsOf({ region: id })[0],
      message: records
        ? phrase(
            'The region "{0}" is hidden, inert or behind a dialog, so the model cannot reach its {1} records.',
            id,
            records,
          )
        : phrase(
            'The region "{0}" is hidden, inert or behind a dialog, so the model cannot reach its records.',
            id,
          ),
      fix: "Declare the control that shows it, such as its tab, or render its records only while it is shown.",
    };
  }
}

/** Reveals as a runtime would, and scrolls back before the page can paint. Gives what is still in the way. */
function coverAfterRevealing(target: Element): Element | undefined {
  const places: [Element, number, number][] = [];
  for (let outer = parentOf(target); outer; outer = parentOf(outer))
    places.push([outer, outer.scrollLeft, outer.scrollTop]);
  const coverNow = (): Element | undefined => {
    const sight = new Sight();
    return sight.inView(target) ? sight.coverOf(target) : target;
  };
  let cover = coverNow();
  for (const block of ["center", "end", "start"] as const) {
    if (!cover) break;
    target.scrollIntoView({ block, inline: "center", behavior: "instant" });
    cover = coverNow();
  }
  for (const [outer, left, top] of places) {
    if (outer.scrollLeft !== left || outer.scrollTop !== top)
      outer.scrollTo({ left, top, behavior: "instant" });
  }
  return cover === target ? undefined : cover;
}

export function* coveredTargets({ declared }: Facts): Iterable<Found> {
  const usable = declared.actions.filter(({ element, reason }) => element && !reason);
  for (const actions of Map.groupBy(usable, ({ capability }) => capability).values()) {
    // The rows at the ends cannot scroll clear of a bar, and one in the middle stands for the rest.
    for (const action of new Set([actions[0], actions.at(-1), actions[actions.length >> 1]])) {
      const cover = action?.element && coverAfterRevealing(faceOf(action.element));
      if (!cover) continue;
      yield {
        rule: "target-covered",
        severity: "warning",
        element: action.element,
        message: phrase(
          '"{0}" is under {1} even after revealing, so it cannot run.',
          [action.capability, action.record].filter(Boolean).join("@"),
          selectorOf(cover),
        ),
        fix: "Leave room for that element with padding, give it pointer-events: none if it only decorates, or declare a way to close it.",
      };
      break;
    }
  }
}
