// Keeps the inspector's highlight, overlay and picking on the page for as long as it goes on asking for them.
import type { Pointing, Target } from "../../../protocol";
import { closest, elementAt } from "../../../runtime/dom/tree.ts";
import type { Declarations } from "./declarations";
import { Drawing, nameOfTarget } from "./drawing";
import { startPicking } from "./picking";
import { elementOf, selectorOf } from "./selector";

// An inspector that was closed says no goodbye.
const LEASE_MS = 5000;

export class Pointer {
  private pointing: Pointing = {};
  private hovered?: Target;
  private picked?: Target;
  private picking?: () => void;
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
    else this.stopPicking();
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

  private startPicking(): () => void {
    const hover = (at: MouseEvent): void => {
      this.hovered = this.targetAt(at);
    };
    return startPicking(hover, (at) => {
      this.picked = (at && this.targetAt(at)) ?? {};
      this.stopPicking();
    });
  }

  private stopPicking(): void {
    this.picking?.();
    this.picking = this.hovered = undefined;
  }
}
