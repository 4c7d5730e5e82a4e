// The events of a mouse.
import { focus } from "./focus.ts";
import { boxOf, centreOf } from "./sight.ts";
import { parentOf } from "./tree.ts";

export const BUBBLING = { bubbles: true, cancelable: true, composed: true };

type Point = [x: number, y: number];

/** The element that the pointer rests on. */
let resting: WeakRef<Element> | undefined;

const pointOn = (element: Element): Point => centreOf(boxOf(element));

function send(element: Element, type: string, [clientX, clientY]: Point, relatedTarget?: Element): boolean {
  const Kind = type.startsWith("mouse") ? MouseEvent : PointerEvent;
  return element.dispatchEvent(
    new Kind(type, {
      ...(!/enter|leave/.test(type) && BUBBLING),
      clientX,
      clientY,
      relatedTarget,
      view: window,
      buttons: type.endsWith("down") ? 1 : 0,
      detail: /down|up|click/.test(type) ? 1 : 0,
      pointerId: 1,
      pointerType: "mouse",
      isPrimary: true,
    }),
  );
}

/** An element and those around it, from the inside out. */
export function pathOf(element: Element | null | undefined): Element[] {
  return element ? [element, ...pathOf(parentOf(element))] : [];
}

/** Moves the pointer onto an element, or off the page. */
export function moveTo(to?: Element, point: Point = to ? pointOn(to) : [0, 0]): void {
  const last = resting?.deref();
  const from = last?.isConnected && last !== to ? last : undefined;
  const [left, entered] = [pathOf(from), pathOf(to)];
  resting = to && new WeakRef(to);
  for (const kind of ["pointer", "mouse"]) {
    if (from) send(from, `${kind}out`, point, to);
    for (const one of left) if (!entered.includes(one)) send(one, `${kind}leave`, point, to);
    if (!to) continue;
    // React takes an `over` to be an entry only if it comes from nowhere, or follows an `out`.
    send(to, `${kind}over`, point, from);
    for (const one of entered.toReversed()) if (!left.includes(one)) send(one, `${kind}enter`, point, from);
    send(to, `${kind}move`, point);
  }
}

/** Rests the pointer on an element for a while, and then takes it back to where it was. */
export async function whileAt(element: Element, stay: () => Promise<void>): Promise<void> {
  const last = resting?.deref();
  moveTo(element);
  await stay();
  if (resting?.deref() === element) moveTo(last?.isConnected ? last : undefined);
}

/** Presses the button on an element, and gives the function that lets it go. */
export function pressOn(element: Element): () => void {
  const point = pointOn(element);
  moveTo(element, point);
  // A page that cancels `pointerdown` gets no mouse events, and one that cancels either keeps its focus.
  const isMouse = send(element, "pointerdown", point);
  if (isMouse && send(element, "mousedown", point)) focus(element);
  return () => {
    send(element, "pointerup", point);
    if (isMouse) send(element, "mouseup", point);
    send(element, "click", point);
  };
}

export const click = (element: Element): void => pressOn(element)();
