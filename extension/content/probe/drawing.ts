// Draws over the page on one canvas, which takes no clicks and changes no layout.
import type { Target } from "../../../protocol";
import { boxOf, faceOf, Sight } from "../../../runtime/dom/sight.ts";
import type { Declarations } from "./declarations";

const COLOURS = { region: "#0e7490", action: "#3d4fd6", unavailable: "#b9252b", highlight: "#a21caf" };
const LABEL_HEIGHT = 15;

export const nameOfTarget = ({ capability, record, region, element }: Target): string =>
  capability && record ? `${capability}@${record}` : (capability ?? record ?? region ?? element ?? "");

export class Drawing {
  private readonly canvas = document.createElement("canvas");
  private readonly pen = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  private sight = new Sight();

  constructor() {
    this.canvas.popover = "manual";
    this.canvas.ariaHidden = "true";
    this.canvas.dataset.plingsideOverlay = "";
    this.canvas.style.cssText =
      "all:initial!important;position:fixed!important;inset:0!important;pointer-events:none!important";
    document.documentElement.append(this.canvas);
    this.canvas.showPopover();
  }

  remove(): void {
    this.canvas.remove();
  }

  clear(): void {
    const { canvas, pen } = this;
    [canvas.width, canvas.height] = [innerWidth * devicePixelRatio, innerHeight * devicePixelRatio];
    canvas.style.setProperty("width", `${innerWidth}px`, "important");
    canvas.style.setProperty("height", `${innerHeight}px`, "important");
    pen.scale(devicePixelRatio, devicePixelRatio);
    pen.font = "600 10px system-ui, sans-serif";
    this.sight = new Sight();
  }

  overlay({ regions, actions }: Declarations): void {
    for (const { element, region } of regions) this.outline(element, COLOURS.region, region);
    for (const { element, capability, reason } of actions) {
      if (element) this.outline(faceOf(element), reason ? COLOURS.unavailable : COLOURS.action, capability);
    }
  }

  /** Proposals are many, so they go without names. */
  propose(elements: Element[]): void {
    for (const element of elements) this.outline(faceOf(element), COLOURS.action, "");
  }

  /** It never scrolls, since that would change what is being inspected. It points to what is out of view. */
  highlight(elements: Element[], name: string): void {
    const shown = elements.filter((element) => this.sight.shownPart(faceOf(element)));
    for (const element of shown)
      this.outline(faceOf(element), COLOURS.highlight, element === shown[0] ? name : "", "33");
    const [first] = elements;
    if (!first || shown.length > 0 || first.getClientRects().length === 0) return;
    const { left, top, bottom } = this.sight.windowOf(first);
    const isAbove = boxOf(first).top < top;
    const text = `${isAbove ? "↑" : "↓"} ${name && `${name} is out of view`}`;
    this.label(text, left, isAbove ? top : bottom - LABEL_HEIGHT, COLOURS.highlight);
  }

  private outline(element: Element, colour: string, name: string, opacity = "0d"): void {
    const box = element.getBoundingClientRect();
    const part = box.bottom > 0 && box.top < innerHeight && this.sight.shownPart(element);
    if (!part) return;
    const area = [part.left, part.top, part.right - part.left, part.bottom - part.top] as const;
    Object.assign(this.pen, { fillStyle: colour + opacity, strokeStyle: colour, lineWidth: 1.5 });
    this.pen.fillRect(...area);
    this.pen.strokeRect(...area);
    if (name) this.label(name, part.left, part.top - LABEL_HEIGHT, colour);
  }

  private label(text: string, left: number, top: number, colour: string): void {
    const width = this.pen.measureText(text).width + 8;
    const x = Math.max(0, Math.min(left, innerWidth - width));
    const y = Math.max(0, Math.min(top, innerHeight - LABEL_HEIGHT));
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, y, width, LABEL_HEIGHT);
    this.pen.fillStyle = "#fff";
    this.pen.fillText(text, x + 4, y + 11);
  }
}
