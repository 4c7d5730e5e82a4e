// The page as it is shown: through open shadow roots and their slots.

export function eachChild<T>(
  element: Element,
  visit: (child: Element, passed: T) => unknown,
  passed: T,
): void {
  const slotted = element instanceof HTMLSlotElement ? element.assignedElements() : undefined;
  if (slotted?.length) {
    for (const child of slotted) visit(child, passed);
    return;
  }
  const parent = element.shadowRoot ?? element;
  for (let child = parent.firstElementChild; child; child = child.nextElementSibling) visit(child, passed);
}

export const parentOf = (element: Element): Element | null =>
  element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;

/** The element itself or its nearest ancestor that passes a test. */
export function closest(start: Element | null, test: (element: Element) => unknown): Element | undefined {
  for (let element = start; element; element = parentOf(element)) if (test(element)) return element;
  return undefined;
}

export const contains = (outer: Element, inner: Element): boolean =>
  closest(inner, (element) => element === outer) !== undefined;

export function descendants(element: Element, selector: string, found: Element[] = []): Element[] {
  const visit = (child: Element) => {
    if (isAssistant(child)) return;
    if (child.matches(selector)) found.push(child);
    descendants(child, selector, found);
  };
  eachChild(element, visit, undefined);
  return found;
}

/** The in-page assistant is no part of the page: it declares nothing, says nothing and covers nothing. */
export const isAssistant = (element: Element): boolean => element.localName.startsWith("plingside-assistant");

function hitIn(root: DocumentOrShadowRoot, x: number, y: number): Element | null {
  const top = root.elementFromPoint(x, y);
  return top && isAssistant(top)
    ? (root.elementsFromPoint(x, y).find((one) => !isAssistant(one)) ?? null)
    : top;
}

export function elementAt(x: number, y: number): Element | null {
  let hit = hitIn(document, x, y);
  while (hit?.shadowRoot) {
    const inner = hitIn(hit.shadowRoot, x, y);
    if (!inner || inner === hit) break;
    hit = inner;
  }
  return hit;
}

export const SENSITIVE = "[data-pling-sensitive]";
const UNSPOKEN = "script,style,select,textarea,[hidden]";

function spokenText(node: Node): string {
  if (node instanceof Text) return node.data;
  if (!(node instanceof Element) || node.matches(UNSPOKEN)) return "";
  if (node.matches(SENSITIVE)) return "[hidden]";
  const text = Array.from(node.childNodes, spokenText).join("");
  return node.matches("br,p,div,li,td,h1,h2,h3,h4") ? ` ${text} ` : text;
}

/** An element's text on one line, without the parts that are hidden or marked sensitive. */
export function textOf(element: Element): string {
  const text = element.firstElementChild
    ? Array.from(element.childNodes, spokenText).join("")
    : element.textContent;
  return (text ?? "").replace(/\s+/g, " ").trim();
}

export function focused(): HTMLElement | undefined {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element && element !== document.body ? (element as HTMLElement) : undefined;
}
