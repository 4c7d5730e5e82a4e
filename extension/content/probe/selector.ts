// Names elements for people, and finds them again by those names.

const INTO_SHADOW = " >>> ";

function stepTo(element: Element): string {
  const name =
    element.localName +
    Array.from(element.classList, (one) => `.${CSS.escape(one)}`)
      .slice(0, 2)
      .join("");
  const siblings = Array.from(element.parentNode?.children ?? []);
  const hasTwin = siblings.some((other) => other !== element && other.matches(name));
  return hasTwin ? `${name}:nth-child(${siblings.indexOf(element) + 1})` : name;
}

/** The shortest path that matches this element alone. */
export function selectorOf(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  let path = "";
  for (let at: Element | null = element; at; at = at.parentElement) {
    const id = at.id && `#${CSS.escape(at.id)}`;
    const step = id && root.querySelectorAll(id).length === 1 ? id : stepTo(at);
    path = path ? `${step} > ${path}` : step;
    if (root.querySelectorAll(path).length === 1) break;
  }
  return root instanceof ShadowRoot ? selectorOf(root.host) + INTO_SHADOW + path : path;
}

export function elementOf(selector: string): Element | undefined {
  let [root, element]: [ParentNode | null | undefined, Element?] = [document];
  for (const part of selector.split(INTO_SHADOW)) {
    element = root?.querySelector(part) ?? undefined;
    root = element?.shadowRoot;
  }
  return element;
}
