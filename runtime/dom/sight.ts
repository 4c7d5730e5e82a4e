import { closest, contains, elementAt, parentOf } from "./tree.ts";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

const overlap = (a: Box, b: Box): Box => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

const hasArea = (box: Box) => box.right > box.left && box.bottom > box.top;

export const centreOf = (box: Box): [x: number, y: number] => [
  (box.left + box.right) / 2,
  (box.top + box.bottom) / 2,
];

/** An element's box. One with `display: contents` has that of its content. */
export function boxOf(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  if (box.width || box.height || !isContents(element)) return box;
  const range = new Range();
  range.selectNodeContents(element.shadowRoot ?? element);
  return range.getBoundingClientRect();
}

const isContents = (element: Element) => getComputedStyle(element).display === "contents";

export function isDisplayed(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  const parent = parentOf(element);
  return parent !== null && isContents(element) && isDisplayed(parent);
}

/** What a person would point at: a control that is styled away is worked through its label. */
export function faceOf(element: Element): Element {
  if (!(element instanceof HTMLInputElement)) return element;
  const { width, height } = element.getBoundingClientRect();
  if (width > 2 && height > 2 && isDisplayed(element)) return element;
  return [...(element.labels ?? [])].find(isDisplayed) ?? element;
}

/** Measures what is in view at one moment. It must not outlive a scroll or a render. */
export class Sight {
  #windows = new Map<Element, Box>();
  #screen: Box = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };

  /** The part of the screen in which an element can show, after every scroller around it. */
  windowOf(element: Element): Box {
    const { position } = getComputedStyle(element);
    if (position === "fixed" || element.matches(":modal")) return this.#screen;
    // Only a positioned ancestor clips what is positioned absolutely.
    const holds = (outer: Element) => position !== "absolute" || isContainingBlock(outer);
    const parent = closest(parentOf(element), holds);
    if (!parent || parent === document.documentElement) return this.#screen;
    let box = this.#windows.get(parent);
    if (!box) {
      box = this.windowOf(parent);
      if (clips(parent)) box = overlap(box, parent.getBoundingClientRect());
      this.#windows.set(parent, box);
    }
    return box;
  }

  /** The part of an element that is on screen, if any. */
  shownPart(element: Element): Box | undefined {
    const part = overlap(boxOf(element), this.windowOf(element));
    return hasArea(part) ? part : undefined;
  }

  /** Whether its centre is on screen, or it is so large that it fills half of its window. */
  inView(element: Element): boolean {
    const box = boxOf(element);
    if (!hasArea(overlap(box, this.#screen))) return false;
    const window = this.windowOf(element);
    const part = overlap(box, window);
    const enough = (from: "left" | "top", to: "right" | "bottom") =>
      2 * (part[to] - part[from]) >= Math.min(box[to] - box[from], window[to] - window[from]);
    return hasArea(part) && enough("left", "right") && enough("top", "bottom");
  }

  /** Whether anything between two elements of one list can be in view. */
  mayShowBetween(first: Element, last: Element): boolean {
    const [a, b] = [first.getBoundingClientRect(), last.getBoundingClientRect()];
    if (!hasArea(a) || !hasArea(b)) return true;
    const above = a.bottom <= 0 && b.bottom <= 0;
    const below = a.top >= this.#screen.bottom && b.top >= this.#screen.bottom;
    return !above && !below;
  }

  /** Where a click would land. A link that wraps is hit on its first line, not between its lines. */
  pointOf(element: Element): [x: number, y: number] {
    const window = this.windowOf(element);
    const lines = Array.from(element.getClientRects(), (line) => overlap(line, window));
    return centreOf(lines.find(hasArea) ?? overlap(boxOf(element), window));
  }

  /** The element that would take a click meant for this one. */
  coverOf(element: Element): Element | undefined {
    const hit = elementAt(...this.pointOf(element));
    if (!hit || contains(element, hit)) return undefined;
    const label = closest(hit, (outer) => outer instanceof HTMLLabelElement) as HTMLLabelElement | undefined;
    if (label?.control && (label.control === element || contains(label, element))) return undefined;
    // Slotted text is reported as its host, and a wrapper with no box of its own as its parent.
    const isAround = contains(hit, element) && (hit.shadowRoot !== null || isContents(element));
    return isAround ? undefined : hit;
  }
}

function isContainingBlock(element: Element): boolean {
  const { position, transform } = getComputedStyle(element);
  return position !== "static" || transform !== "none";
}

function clips(element: Element): boolean {
  const { overflow, display } = getComputedStyle(element);
  if (overflow === "visible" || display === "contents" || display === "inline") return false;
  // The body's overflow belongs to the window, unless the root has its own.
  return element !== document.body || getComputedStyle(document.documentElement).overflow !== "visible";
}

/** Whether a cover stays put while the target scrolls, as a sticky header does, and leaves room beside it. */
export function canScrollClear(cover: Element, target: Element, { top, bottom }: Box): boolean {
  const bar = closest(cover, (element) => /fixed|sticky/.test(getComputedStyle(element).position));
  const isBar = bar !== undefined && !contains(bar, target);
  const scroller = closest(target, scrollAxis);
  const staysPut = isBar || (scroller !== undefined && !contains(scroller, cover));
  return staysPut && 2 * boxOf(isBar ? bar : cover).height < bottom - top;
}

/** The axis along which an element scrolls by itself, if it has more than it shows. */
export function scrollAxis(element: Element): "top" | "left" | undefined {
  if (!/auto|scroll/.test(getComputedStyle(element).overflow)) return undefined;
  if (element.scrollHeight > element.clientHeight + 1) return "top";
  return element.scrollWidth > element.clientWidth + 1 ? "left" : undefined;
}
