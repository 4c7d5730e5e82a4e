// Finds a rule's elements, and reads its values from them.
import type { PackReading } from "../../../protocol";
import { markupValue, shownValue } from "../../../runtime/adapters/markup.ts";
import { isPassword } from "../../../runtime/dom/controls.ts";
import { SENSITIVE } from "../../../runtime/dom/tree.ts";
import { type SensitiveMode, sensitive } from "../../../runtime/registry/sensitive.ts";
import { accessibleName, tidy } from "./names";
import { cut, fits } from "./patterns";

export const IGNORED = "[data-pling-ignore],[contenteditable]:not([contenteditable=false])";

export type Value = string | PackReading;

/** `:scope` alone is the parent itself, and `>>>` enters an open shadow root. A selector that is no CSS finds nothing. */
export function selectIn(parent: ParentNode, selector: string): Element[] {
  if (selector === ":scope" && parent instanceof Element) return [parent];
  const [first = "", ...rest] = selector.split(">>>");
  try {
    const found = [...parent.querySelectorAll(first.replace(/^\s*>/, ":scope>"))];
    return rest.length === 0
      ? found
      : found.flatMap(({ shadowRoot }) => (shadowRoot ? selectIn(shadowRoot, rest.join(">>>")) : []));
  } catch {
    return [];
  }
}

export const isSecret = (element: Element): boolean =>
  isPassword(element) || element.matches("input[type=hidden i]");

export const isNamed = (element: Element, named: string | undefined): boolean =>
  !named || fits(tidy(named.replaceAll("*", "\0")).replaceAll("\0", "*"), accessibleName(element));

const sourceOf = ({ from }: PackReading, element: Element): Element | undefined =>
  from ? selectIn(element, from).find((one) => !one.parentElement?.closest(IGNORED)) : element;

/** A picture may be all that a cell shows. */
const orPicture = (value: unknown, element: Element): unknown =>
  value === "" ? (element.querySelector("img")?.alt ?? "") : value;

function take({ attribute, pattern }: PackReading, source: Element | undefined): unknown {
  if (!source || isSecret(source)) return undefined;
  const whole = attribute
    ? (source.getAttribute(attribute) ?? undefined)
    : orPicture(shownValue(source), source);
  return pattern && whole !== undefined ? cut(String(whole), pattern) : whole;
}

/** An element's name, for a model: nothing where it may be made of sensitive text. */
export function publicName(element: Element): string {
  const parts = [element, ...((element as HTMLInputElement).labels ?? [])];
  return parts.some((one) => one.closest(SENSITIVE) ?? one.querySelector(SENSITIVE))
    ? ""
    : accessibleName(element);
}

/** An id or a name cannot be hidden, so sensitive text gives none. */
export function readId(value: Value | undefined, element: Element): string | undefined {
  if (typeof value === "object" && !value.attribute && sourceOf(value, element)?.closest(SENSITIVE))
    return undefined;
  const read = typeof value === "object" ? take(value, sourceOf(value, element)) : value;
  return String(read ?? "").trim() || undefined;
}

/** A label or a description. */
export function readWords(value: Value | undefined, element: Element): string | undefined {
  return typeof value === "object" && sourceOf(value, element)?.closest(SENSITIVE)
    ? "[hidden]"
    : readId(value, element);
}

/** The value of a field or a state. */
export function readData(value: Value | undefined, element: Element): unknown {
  if (isSecret(element)) return undefined;
  if (value === undefined) return orPicture(markupValue(element), element);
  const source = typeof value === "object" ? sourceOf(value, element) : element;
  const read = typeof value === "object" ? take(value, source) : value;
  const mode = source?.closest(SENSITIVE)?.getAttribute("data-pling-sensitive");
  return mode === undefined || read === undefined ? read : sensitive(read, mode as SensitiveMode);
}
