// What is on the page before the assistant is opened: its launcher, and the empty panel.
import style from "./frame.css";
import { modalOver } from "./modal";
import { keepEventsInside } from "./quiet";

const THEME =
  "accent on-accent background surface text muted line radius font text-size color-scheme width height right bottom";

export function sheetOf(text: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return sheet;
}

function make<Made extends Element>(made: Made, attributes: object, ...children: Node[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const html = (tag: string, attributes: object, ...children: Node[]) =>
  make(document.createElement(tag), attributes, ...children);

const svg = (tag: string, attributes: object, ...children: Node[]) =>
  make(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, ...children);

/** It fires "change" when it has opened, closed or moved. */
export class Frame extends EventTarget {
  readonly host = html("plingside-assistant-frame", {});
  readonly root = this.host.attachShadow({ mode: "open" });
  readonly panel = html("section", { class: "panel" });
  readonly launcher = html(
    "button",
    { class: "launcher", type: "button", "aria-expanded": false, "aria-keyshortcuts": "Alt+Shift+A" },
    svg(
      "svg",
      { viewBox: "0 0 24 24", width: 24, height: 24, "aria-hidden": true },
      svg("path", {
        d: "M6 4.5h12a2.5 2.5 0 0 1 2.5 2.5v7a2.5 2.5 0 0 1-2.5 2.5h-6.5L7 20.2v-3.7H6A2.5 2.5 0 0 1 3.5 14V7A2.5 2.5 0 0 1 6 4.5ZM8 9h8M8 12.2h5",
      }),
    ),
  );
  // The attribute is for a runtime that is too old to know the assistant.
  #box = html("div", { class: "box", "data-pling-ignore": "" }, this.launcher, this.panel);
  #modal?: Element;
  element?: HTMLElement;
  /** Whether its panel is shown when it floats. */
  isOpen = false;

  constructor() {
    super();
    this.root.adoptedStyleSheets = [sheetOf(style)];
    this.root.append(this.#box);
    keepEventsInside(this.host);
  }

  get isInline(): boolean {
    return this.element?.getAttribute("mode")?.toLowerCase() === "inline";
  }

  get isFloating(): boolean {
    return !this.isInline || this.#modal !== undefined;
  }

  get hasFocus(): boolean {
    return this.root.activeElement !== null;
  }

  /** Whether the page's dialog could have come or gone unannounced, and it would matter. */
  get needsWatching(): boolean {
    return this.#modal !== undefined || !this.panel.hidden;
  }

  /** A modal dialog makes all else inert, so the frame moves into it, and back when it has closed. */
  place(): void {
    const { element, host, panel } = this;
    if (!element?.isConnected) {
      host.remove();
      return;
    }
    this.#modal = modalOver(element, this.#modal);
    const [parent, { isFloating }] = [this.#modal ?? element.shadowRoot, this];
    const isHidden = isFloating && !this.isOpen;
    const isShown = !isFloating || this.#box.matches(":popover-open");
    if (
      host.parentNode === parent &&
      panel.hidden === isHidden &&
      isShown &&
      isFloating === !!this.#box.popover
    )
      return;

    const focused = this.root.activeElement as HTMLElement | null;
    if (host.parentNode !== parent) {
      // Away from its element, it no longer inherits the theme.
      const theme = getComputedStyle(element);
      for (const name of THEME.split(" ").map((name) => `--plingside-${name}`))
        host.style.setProperty(name, this.#modal ? theme.getPropertyValue(name) : "");
      parent?.append(host);
    }
    // The top layer is above any z-index, and outside any ancestor's transform.
    this.#box.popover = isFloating ? "manual" : null;
    if (isFloating) this.#box.togglePopover(true);
    [panel.hidden, this.launcher.hidden] = [isHidden, !isHidden];
    (focused && isHidden ? this.launcher : focused)?.focus();
    this.dispatchEvent(new Event("change"));
  }
}
