// Component libraries often give a ref a handle of their own, in place of the element.

/** Where handles usually keep their element, or another handle. The outermost come first. */
const KEYS = [
  "nativeElement",
  "$el",
  "element",
  "el",
  "input",
  "inputElement",
  "inputRef",
  "current",
  "value",
];
const MOST_DEPTH = 3;

/** The element that a ref stands for: itself, or the one that its handle holds. */
export function elementOf(ref: unknown, depth = 0): Element | undefined {
  if (typeof ref !== "object" || !ref || depth > MOST_DEPTH) return undefined;
  const { nodeType, nodeValue, nextElementSibling } = ref as Element;
  // A handle may be a proxy that passes for the element.
  if (nodeType === 1 && !Reflect.get(ref, "nativeElement")) return ref as Element;
  // A Vue component with several roots starts with an empty text.
  if (nodeType === 3) return (!nodeValue && nextElementSibling) || undefined;
  for (const key of KEYS) {
    const element = elementOf(Reflect.get(ref, key), depth + 1);
    if (element) return element;
  }
  return undefined;
}
