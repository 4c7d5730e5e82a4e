// Finds the links between the pages of a list, and the box that searches it.
import type { PackCollection, PackRule } from "../../../protocol";
import { textOf } from "../../../runtime/dom/tree.ts";
import { accessibleName } from "../packs/names";
import { selectIn } from "../packs/reading";
import { isShown, selectorFor } from "./selectors";
import { type Ids, lasting, looksLikeSearch } from "./words";

const WAYS = {
  next: {
    rel: "next",
    words: /^\W*((next|older|weiter|nächste|suivante?|siguiente)(?!\p{L})|下一|次へ|다음)|^[›>→»]$/iu,
    desc: "Go to the list's next page",
  },
  previous: {
    rel: "prev",
    words:
      /^\W*((prev(ious)?|newer|zurück|vorherige|précédente?|anterior)(?!\p{L})|上一|前へ|이전)|^[‹<←«]$/iu,
    desc: "Go to the list's previous page",
  },
};
type Way = keyof typeof WAYS;

export interface Pager {
  way: Way;
  select: string;
  named?: string;
}

/** In a row of numbers, the page in view is the one that is no link. */
function numberedPagers(): Pager[] {
  const numberOf = (element: Element | null) =>
    element && /^\d+$/.test(textOf(element)) ? Number(textOf(element)) : Number.NaN;
  for (const link of document.querySelectorAll("a[href]")) {
    const item = link.parentElement?.matches("li") ? link.parentElement : link;
    const isCurrent = (one: Element | null) =>
      Math.abs(numberOf(one) - numberOf(link)) === 1 &&
      !one?.matches("a[href]:not([aria-current]),:has(a[href]:not([aria-current]))");
    const current = [item.previousElementSibling, item.nextElementSibling].find(isCurrent);
    const [mark] = current?.classList ?? [];
    if (!current || !item.parentElement) continue;
    const own = mark ? `.${CSS.escape(mark)}` : `${current.localName}:not(a[href],:has(a[href]))`;
    const [bar, inner] = [selectorFor(item.parentElement), item === link ? "" : " a"];
    // What follows the last number may be another kind of link.
    const [, parameter] = /([\w@:]+=)\d+[^=]*$/.exec(link.getAttribute("href") ?? "") ?? [];
    const paging = parameter ? `[href*="${parameter}"]` : "";
    return [
      { way: "next", select: `${bar} > ${own} + ${item.localName}${inner}${paging}` },
      { way: "previous", select: `${bar} > ${item.localName}:has(+ ${own})${inner}` },
    ];
  }
  return [];
}

export function findPagers(): Pager[] {
  const controls = [...document.querySelectorAll("a[href],button")].filter(isShown);
  const named = (Object.keys(WAYS) as Way[]).flatMap((way): Pager[] => {
    const { rel, words } = WAYS[way];
    const control = controls.find((one) => one.matches(`[rel~=${rel}]`) || words.test(accessibleName(one)));
    return control ? [{ way, select: selectorFor(control), named: lasting(accessibleName(control)) }] : [];
  });
  const numbered = numberedPagers();
  // The first page has no link back to learn from.
  return [...named, ...numbered.filter(({ way }) => !named.some((one) => one.way === way))];
}

export const pagerRule = ({ way, select, named }: Pager, ids: Ids): PackRule => ({
  select,
  named,
  optional: true,
  tool: ids.from(`${way} page`),
  desc: WAYS[way].desc,
  kind: "read",
});

/** Only a list whose every page can be reached by a link is a collection. */
export function collectionOf(pagers: Pager[]): PackCollection | undefined {
  // A record's own page may link to the next record.
  const isLink = (one: Element) =>
    one.matches("a[href]:not([href^='#'],[href^='javascript:'])") &&
    ((one as HTMLAnchorElement).pathname === location.pathname ||
      /page|\/p\/?\d/i.test((one as HTMLAnchorElement).pathname));
  const [next, previous] = (["next", "previous"] as const).map(
    (way) => pagers.find((one) => one.way === way)?.select,
  );
  const links = pagers.flatMap(({ select }) => selectIn(document, select));
  const search = [...document.querySelectorAll<HTMLInputElement>("form[method=get i] input[name]")].find(
    (box) =>
      box.matches("[type=text],[type=search],:not([type])") &&
      isShown(box) &&
      looksLikeSearch(box, accessibleName(box)) &&
      new URL(box.form?.getAttribute("action") || location.href, document.baseURI).pathname ===
        location.pathname,
  );
  if (!next || !previous || !links.every(isLink)) return undefined;
  return { id: "list", next, previous, search: search && selectorFor(search) };
}
