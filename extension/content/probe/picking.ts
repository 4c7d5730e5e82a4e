const PRESSES = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick"];
// The click that ends a picking comes a moment after its pointerup, and must not reach the page either.
const LAST_CLICK_MS = 300;

/** Keeps the person's presses from the page until they have picked, or given up with Escape. Gives the way to stop. */
export function startPicking(
  onHover: (at: MouseEvent) => void,
  onEnd: (at?: MouseEvent) => void,
): () => void {
  const picking = new AbortController();
  let hasEnded = false;
  const on = <Kind extends Event>(type: string, listener: (event: Kind) => void): void =>
    addEventListener(type, listener as EventListener, { capture: true, signal: picking.signal });
  const end = (at?: MouseEvent): void => {
    if (hasEnded) return;
    hasEnded = true;
    setTimeout(() => picking.abort(), LAST_CLICK_MS);
    onEnd(at);
  };
  on<PointerEvent>("pointermove", (event) => hasEnded || onHover(event));
  on<PointerEvent>("pointerup", (event) => event.isTrusted && end(event));
  on<KeyboardEvent>("keydown", (event) => event.key === "Escape" && end());
  for (const type of PRESSES) {
    on(type, (event) => {
      // An agent's click is not the person's pick.
      if (!event.isTrusted) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    });
  }
  return () => hasEnded || picking.abort();
}
