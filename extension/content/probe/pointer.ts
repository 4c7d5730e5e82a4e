// Keeps the inspector's highlight, overlay and picking on the page for as long as it goes on asking for them.
import type { Pointing, Target } from "../../../protocol";
import { closest, elementAt } from "../../../runtime/dom/tree.ts";
import type { Declarations } from "./declarations";
import { Drawing, nameOfTarget } from "./drawing";
import { elementOf, selectorOf } from "./selector";

// An inspector that was closed says no goodbye.
const LEASE_MS = 5000;
const PRESSES = ["pointerdown", "mousedown", "pointerup", "mouseup", "click", "auxclick", "dblclick"];
// The click that ends a picking comes a moment after its pointerup, and must not reach the page either.
const LAST_CLICK_MS = 300;

export class Pointer {
  private pointing: Pointing = {};
  private hovered?: Target;
  private picked?: Target;
  private picking?: AbortController;
  private drawing?: Drawing;
  private lease = 0;
  private frame = 0;

  constructor(private readonly declarations: () => Declarations) {}

  /** Gives what the person has picked since the last call. */
  follow(pointing: Pointing): Target | undefined {
    const picked = pointing.picking ? this.picked : undefined;
    [this.pointing, this.picked] = [pointing, undefined];
    clearTimeout(this.lease);
    if (pointing.picking && !picked) this.picking ??= this.startPicking();
    else this.stopPicking(0);
    cancelAnimationFrame(this.frame);
    this.draw();
    if (this.drawing) this.lease = setTimeout(() => this.follow({}), LEASE_MS) as never;
    return picked;
  }

  private draw(): void {
    const target = this.hovered ?? this.pointing.highlight;
    if (!target && !this.pointing.overlay && !this.picking) {
      this.drawing?.remove();
      this.drawing = undefined;
      return;
    }
    const declarations = this.declarations();
    this.drawing ??= new Drawing();
    this.drawing.clear();
    if (this.pointing.overlay) this.drawing.overlay(declarations);
    if (target) {
      const elements = target.element
        ? [elementOf(target.element) ?? []].flat()
        : declarations.elementsOf(target);
      this.drawing.highlight(elements, nameOfTarget(target));
    }
    this.frame = requestAnimationFrame(() => this.draw());
  }

  /** The declaration at a point: the nearest one, unless a control that has none comes first. */
  private targetAt({ clientX, clientY }: MouseEvent): Target | undefined {
    const hit = elementAt(clientX, clientY);
    const declared = this.declarations().byElement();
    const label = closest(hit, (outer) => outer instanceof HTMLLabelElement) as HTMLLabelElement | undefined;
    const nearest = closest(label?.control ?? hit, (outer) => declared.has(outer));
    const target = nearest && declared.get(nearest);
    const control = closest(hit, (outer) => outer.matches("button,a[href],input,select,textarea"));
    const loose = target?.capability ? undefined : (control ?? (target ? undefined : hit));
    return loose ? { element: selectorOf(loose) } : target;
  }

  private startPicking(): AbortController {
    const picking = new AbortController();
    const on = <Kind extends Event>(type: string, listener: (event: Kind) => void): void =>
      addEventListener(type, listener as EventListener, { capture: true, signal: picking.signal });
    const end = (picked: Target = {}): void => {
      if (this.picking !== picking) return;
      this.picked = picked;
      this.stopPicking(LAST_CLICK_MS);
    };
    on<PointerEvent>("pointermove", (event) => {
      if (this.picking === picking) this.hovered = this.targetAt(event);
    });
    on<PointerEvent>("pointerup", (event) => event.isTrusted && end(this.targetAt(event)));
    on<KeyboardEvent>("keydown", (event) => event.key === "Escape" && end());
    for (const type of PRESSES) {
      on(type, (event) => {
        // An agent's click is not the person's pick.
        if (!event.isTrusted) return;
        event.preventDefault();
        event.stopImmediatePropagation();
      });
    }
    return picking;
  }

  private stopPicking(afterMs: number): void {
    const { picking } = this;
    this.picking = this.hovered = undefined;
    if (picking) setTimeout(() => picking.abort(), afterMs);
  }
}
