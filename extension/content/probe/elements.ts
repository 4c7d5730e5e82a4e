import { eachChild } from "../../../runtime/dom/tree.ts";

/** The elements whose attributes a runtime would read: all but those inside `data-pling-ignore` or an editor. */
export function readableElements(): Element[] {
  const visit = (element: Element, found: Element[]): Element[] => {
    found.push(element);
    const hidesContent = element.matches(
      '[data-pling-ignore],[contenteditable]:not([contenteditable="false"])',
    );
    if (!hidesContent) eachChild(element, visit, found);
    return found;
  };
  return visit(document.documentElement, []);
}
