// Selectors that last: by names and roles, and not by generated ids, passing states or a record's own values.
import { finder } from "@medv/finder";
import { whyHidden } from "../../../runtime/dom/availability.ts";
import { selectIn } from "../packs/reading";

const PASSING =
  /(^|[-_])(active|selected|checked|current|open|closed|hover|focus(ed)?|odd|even|first|last|disabled|hidden|visible|errors?|invalid|valid|dirty|touched|loading|sorted|ascending|descending|empty|is|has)($|[-_])/i;
const GENERATED = /\d|^(css|sc|jss|svelte|emotion)-|[:«[]|^_|[a-z][A-Z][a-z]?[A-Z]/;
const NAMING = ["name", "type", "role", "rel", "for", "accesskey", "data-testid", "data-test", "data-action"];

const isLasting = (word: string): boolean => word.length > 1 && !GENERATED.test(word);

export const classesOf = (element: Element): string[] =>
  [...element.classList].filter((name) => isLasting(name) && !PASSING.test(name));

export const isShown = (element: Element): boolean =>
  !whyHidden(element) && element.getBoundingClientRect().right + scrollX >= 0;

const quoted = (text: string): string => JSON.stringify(text);

/** What an element can be called with no help from those around it. */
export function ownSelectors(element: Element): string[] {
  const [tag, name, href] = [
    element.localName,
    element.getAttribute("name"),
    element.getAttribute("href") ?? "",
  ];
  // What follows a record's number says what the link does.
  const tail = href.replace(/^.*\d/s, "");
  return [
    isLasting(element.id) && `#${CSS.escape(element.id)}`,
    name && !/\d/.test(name) && `${tag}[name=${quoted(name)}]`,
    ...classesOf(element).map((one) => `${tag}.${CSS.escape(one)}`),
    tail.length > 2 && tail.length < 100 && `${tag}[href${tail === href ? "" : "$"}=${quoted(tail)}]`,
  ].filter((selector) => typeof selector === "string" && selector !== "") as string[];
}

const selectsOnly = (root: ParentNode, selector: string, element: Element): boolean => {
  const [first, second] = selectIn(root, selector);
  return first === element && !second;
};

/** A selector for this element alone, in its page or inside another. */
export function selectorFor(element: Element, within?: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  const own = ownSelectors(element).find((selector) => selectsOnly(within ?? root, selector, element));
  const selector =
    own ??
    finder(element, {
      root: (within ?? (root instanceof ShadowRoot ? root : document.body)) as Element,
      idName: isLasting,
      className: (name) => isLasting(name) && !PASSING.test(name),
      attr: (name, value) =>
        (NAMING.includes(name) || name === "href") && value.length < 80 && !/\d/.test(value),
      timeoutMs: 200,
    });
  return root instanceof ShadowRoot && !within ? `${selectorFor(root.host)} >>> ${selector}` : selector;
}

function pathFrom(row: Element, element: Element): string {
  const steps: string[] = [];
  for (let at = element; at !== row; at = at.parentElement as Element) {
    const alike = [...(at.parentElement?.children ?? [])].filter(
      ({ localName }) => localName === at.localName,
    );
    steps.unshift(at.localName + (alike.length > 1 ? `:nth-of-type(${alike.indexOf(at) + 1})` : ""));
  }
  return [":scope", ...steps].join(" > ");
}

/** A selector for the same part in each row. It prefers a name, where that finds the part in as many rows as its place does. */
export function partSelector(element: Element, row: Element, rows: Element[]): string {
  const path = pathFrom(row, element);
  const cell = element.closest("td,th");
  const inCell = cell && cell !== element && row.contains(cell) ? ownSelectors(cell) : [];
  const counts = (selector: string) => rows.map((one) => selectIn(one, selector).length);
  const reach = (selector: string) => counts(selector).filter(Boolean).length;
  const fits = (selector: string) =>
    selectsOnly(row, selector, element) &&
    counts(selector).every((count) => count < 2) &&
    reach(selector) >= Math.min(reach(path), 2);
  const named = [...ownSelectors(element), ...inCell.map((outer) => `${outer} ${element.localName}`)];
  return (
    named.filter((selector) => !selector.startsWith("#") && !selector.includes("[href=")).find(fits) ?? path
  );
}
