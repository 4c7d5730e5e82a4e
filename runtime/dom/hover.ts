// Elements that show only under the pointer. No script can make `:hover` match, so the page's rules are read,
// and are made to match a mark as well.
import { moveTo, pathOf } from "./pointer.ts";
import { isDisplayed } from "./sight.ts";
import { closest, parentOf } from "./tree.ts";

const MARK = "data-pling-hover";
const HOVER = /(?<!\\):hover/g;
const MARKED = `:is(:hover,:where([${MARK}]))`;
/** The values that keep an element from a person. */
const VEILS = Object.entries({ display: "none", visibility: "hidden", "pointer-events": "none" });

/** A rule that veils or unveils under the pointer, or one that insists on a veil. */
interface HoverRule {
  /** The rule whose own selector has the `:hover`. */
  rule?: CSSStyleRule;
  /** Its whole selector, with those of the rules around it. */
  selector: string;
  style: CSSStyleDeclaration;
}

const known = new WeakMap<CSSStyleSheet, { size: number; rules: HoverRule[] }>();
let marked: WeakRef<Element>[] = [];

function rulesIn(list: CSSRuleList, outer = "", owner?: CSSStyleRule): HoverRule[] {
  return [...list].flatMap((one) => {
    const { selectorText: own, style, cssRules } = one as CSSStyleRule;
    const selector = own ? own.replaceAll("&", `:is(${outer || ":root"})`) : outer;
    const rule = own?.includes(":hover") ? (one as CSSStyleRule) : owner;
    const inner = cssRules?.length ? rulesIn(cssRules, selector, rule) : [];
    const matters =
      style &&
      VEILS.some(([name, value]) =>
        rule
          ? style.getPropertyValue(name)
          : style.getPropertyPriority(name) && style.getPropertyValue(name) === value,
      );
    return matters ? [{ rule, selector, style }, ...inner] : inner;
  });
}

function rulesAround(element: Element): HoverRule[] {
  const roots = new Set([document, element.getRootNode() as Document]);
  const sheets = [...roots].flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]);
  return sheets.flatMap((sheet) => {
    if (!known.has(sheet) || !sheet.href) {
      try {
        const size = sheet.cssRules.length;
        if (known.get(sheet)?.size !== size) known.set(sheet, { size, rules: rulesIn(sheet.cssRules) });
      } catch {
        // The browser keeps another origin's sheet from scripts.
        known.set(sheet, { size: 0, rules: [] });
      }
    }
    return known.get(sheet)?.rules ?? [];
  });
}

const styleOf = (element: Element, name: string) => getComputedStyle(element).getPropertyValue(name);

export const isVeiled = (element: Element): boolean =>
  !isDisplayed(element) || styleOf(element, "pointer-events") === "none";

/** The nearest element around a veiled one that a pointer can rest on. */
export const hostOf = (element: Element): Element => closest(element, (outer) => !isVeiled(outer)) ?? element;

/** Whether the page's style sheets lift all that veils an element while the pointer is near it. */
export function isShownByHoverRule(element: Element): boolean {
  const rules = rulesAround(element);
  if (!rules.some(({ rule }) => rule)) return false;
  const path = pathOf(element);
  const veiled = path.slice(0, path.indexOf(hostOf(element)));
  const veils = veiled.flatMap((one) =>
    VEILS.filter(
      ([name, value]) =>
        styleOf(one, name) === value && (name === "display" || styleOf(parentOf(one) ?? one, name) !== value),
    ).map(([name, value]) => ({ one: one as HTMLElement, name, value })),
  );
  const isLifted = ({ one, name, value }: (typeof veils)[number]) => {
    // An inline style and an `!important` rule yield only to an `!important` one.
    let [veil, lift] = [Number(one.style.getPropertyValue(name) === value), -1];
    for (const { selector, style } of rules) {
      const [given, weight] = [style.getPropertyValue(name), style.getPropertyPriority(name) ? 1 : 0];
      if (!given) continue;
      const whenHovered = one.matches(selector.replace(HOVER, ":is(*)"));
      if (given === value && whenHovered) veil = Math.max(veil, weight);
      else if (given === value ? one.matches(selector) : whenHovered) lift = Math.max(lift, weight);
    }
    return lift >= veil;
  };
  return veils.length > 0 && veils.every(isLifted);
}

/** What was shown stays until the person's own pointer moves, as it may have opened a popover. */
export function unmarkLater(): void {
  if (marked.length > 0) addEventListener("pointermove", unmark);
}

function unmark(event?: Event): void {
  if (event?.isTrusted === false) return;
  removeEventListener("pointermove", unmark);
  for (const element of marked) element.deref()?.removeAttribute(MARK);
  marked = [];
}

/** Rests the pointer beside a veiled element, for scripts and style sheets alike. */
export function hoverBeside(element: Element): void {
  unmark();
  const [host, path] = [hostOf(element), pathOf(element)];
  // A menu often follows the element that shows it.
  const opener = path[path.indexOf(host) - 1]?.previousElementSibling;
  for (const { rule } of rulesAround(element))
    if (rule && !rule.selectorText.includes(MARK))
      rule.selectorText = rule.selectorText.replace(HOVER, MARKED);
  marked = [...path, opener ?? element].map((one) => {
    one.setAttribute(MARK, "");
    return new WeakRef(one);
  });
  moveTo(host);
}
