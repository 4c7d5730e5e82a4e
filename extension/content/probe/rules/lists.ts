// Lists whose rows an agent cannot all find, or all use.

import type { Capability } from "../../../../protocol";
import { phrase } from "../../../../protocol/phrase";
import { boxOf, scrollAxis } from "../../../../runtime/dom/sight.ts";
import { closest, contains, parentOf } from "../../../../runtime/dom/tree.ts";
import { RECORD_IDS, RECORDS } from "../../../../runtime/limits.ts";
import { type Facts, type Found, listName, some } from "./rule";

const SEARCH_WORD = /(^|[^a-z])(find|search|look ?_?up|query|filter)|查找|搜索|查询/i;
const ENDLESS =
  '[role=feed],[aria-rowcount="-1"],[aria-setsize="-1"],[hx-trigger~=revealed],[hx-trigger~=intersect]';

export function* unevenRows({ declared }: Facts): Iterable<Found> {
  const holders = Map.groupBy(
    declared.actions.filter(({ record }) => record),
    ({ capability }) => capability,
  );
  const acting = new Set(declared.actions.map(({ record }) => record));
  for (const siblings of Map.groupBy(
    declared.rows,
    ({ region, element }) => region ?? element.parentNode,
  ).values()) {
    const lacks = new Map<string, { capabilities: string[]; rows: typeof siblings }>();
    for (const [capability, actions] of holders) {
      const having = new Set(actions.map(({ record }) => record));
      const without = siblings.filter(({ record }) => !having.has(record));
      // An action that only some rows have is a choice; a row with none at all is a slip.
      const isUsual = 3 * without.length <= siblings.length;
      const rows = without.filter(({ record }) => isUsual || !acting.has(record));
      if (rows.length === 0 || without.length === siblings.length) continue;
      const key = rows.map(({ record }) => record).join("\n");
      lacks.set(key, { rows, capabilities: [...(lacks.get(key)?.capabilities ?? []), capability] });
    }
    for (const { capabilities, rows } of lacks.values()) {
      const ids = some(rows.map(({ record }) => record));
      yield {
        rule: "record-without-action",
        severity: "warning",
        element: rows[0]?.element,
        message:
          rows.length > 1
            ? phrase("Other rows have {0}, and {1} do not.", some(capabilities), ids)
            : phrase("Other rows have {0}, and {1} does not.", some(capabilities), ids),
        fix: "Declare the action on every row. Where it does not apply, disable it or give a reason with available().",
      };
    }
  }
}

function isSearch({ id, description, record, inputSchema }: Capability): boolean {
  const { properties = {} } = (inputSchema ?? {}) as { properties?: Record<string, { enum?: unknown }> };
  const takesWords = Object.values(properties).some((property) => !property?.enum);
  return !record && takesWords && SEARCH_WORD.test(`${id} ${description}`);
}

/** Whether a list has rows that are not in the document, by what it says or by the room that it keeps for them. */
function hasUnrenderedRows(rows: Element[], region: Element | undefined): boolean {
  const [first, last] = [rows[0], rows.at(-1)];
  if (!first || !last) return false;
  const counted = closest(first, (outer) => outer.matches("[aria-rowcount],[aria-setsize]"));
  // A table's count includes its header.
  if (Number(counted?.ariaRowCount ?? counted?.ariaSetSize) > rows.length + 1) return true;
  if (closest(first, (outer) => outer.matches(ENDLESS)) ?? region?.querySelector(ENDLESS)) return true;
  const scroller = closest(parentOf(first), scrollAxis);
  // A scroller around the region may hold other things than the list.
  if (!scroller || (region && !contains(region, scroller))) return false;
  const rendered = boxOf(last).bottom - boxOf(first).top;
  const isAlone =
    scroller === region ||
    scroller.textContent.length < 2 * rows.map((row) => row.textContent).join("").length;
  return (
    isAlone &&
    rendered >= scroller.clientHeight / 2 &&
    scroller.scrollHeight > 2 * Math.max(rendered, scroller.clientHeight)
  );
}

export function* longLists({ snapshot, declared, history }: Facts): Iterable<Found> {
  const { collections = [], records } = snapshot.context;
  const lists = [...Map.groupBy(declared.rows, ({ region = "" }) => region)];
  const elementOf = (list: (typeof lists)[number] | undefined): Element | undefined =>
    list && (declared.elementsOf({ region: list[0] })[0] ?? list[1][0]?.element.parentElement ?? undefined);
  // A snapshot gives the rows that are in no collection first.
  const loose = new Set(
    records.filter(({ scope }) => !collections.some(({ id }) => id === scope)).map(({ id }) => id),
  );
  const partial = lists.filter(([region, rows]) => {
    const elements = rows.map(({ element }) => element);
    const strays = rows.filter(({ record }) => loose.has(record)).length;
    if (collections.length > 0 && 2 * strays < Math.min(rows.length, RECORDS)) return false;
    return history.grown.has(region) || hasUnrenderedRows(elements, declared.elementsOf({ region })[0]);
  });
  for (const list of partial) {
    yield {
      rule: "needs-collection",
      severity: "warning",
      element: elementOf(list),
      message: phrase(
        "{0} is a virtual or endless list with no collection, so an agent cannot count, filter or work on all its rows.",
        listName(list[0]),
      ),
      fix: "Declare its rows with pling.collection({ id, rows }), or with list and get if a server holds them.",
    };
  }

  if (collections.length > 0 || snapshot.capabilities.some(isSearch)) return;
  const fix =
    "Declare an action, such as find_task, that takes words and shows or returns the rows that match.";
  for (const list of partial) {
    const message = phrase(
      "{0} is a virtual or endless list with no search action, so an agent knows only the rows that are rendered.",
      listName(list[0]),
    );
    yield { rule: "needs-search", severity: "warning", element: elementOf(list), message, fix };
  }

  const total = snapshot.context.recordsTotal;
  const element = elementOf(lists.toSorted((a, b) => b[1].length - a[1].length)[0]);
  if (total > RECORDS) {
    const message = phrase(
      "A snapshot holds the fields of {0} of the {1} records, and there is no search action, so an agent must fetch the others.",
      RECORDS,
      total,
    );
    yield { rule: "fields-truncated", severity: "info", element, message, fix };
  }
  if (total > RECORD_IDS && partial.length === 0) {
    const message = phrase(
      "A snapshot lists the ids of {0} of the {1} records, and there is no search action.",
      RECORD_IDS,
      total,
    );
    yield { rule: "needs-search", severity: "warning", element, message, fix };
  }
}
