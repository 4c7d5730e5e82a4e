// /assistant.js: the element. All but its launcher is fetched when it is first opened.
import { Frame, sheetOf } from "./frame";
import type { Shell, TaskOutcome } from "./shell";
import { store, stored } from "./storage";

const TAG = "plingside-assistant";
const WATCH_MS = 300;
/** A framework may take an element away and put another in its place, and the conversation goes on. */
const REPLACE_MS = 1000;

const HOST_STYLE = sheetOf(
  ":host{position:fixed}:host([mode=inline i]){position:static;display:block;width:100%;height:var(--plingside-height,560px)}:host([hidden]){display:none}",
);

/** A page has one assistant, which the element that was added last shows. */
const frame = new Frame();
let shell: Promise<Shell> | undefined;
/** The number of times that the page is still to be looked at, after the focus has moved in it. */
let looksLeft = 0;

const isChinese = (): boolean =>
  /^zh/i.test(frame.element?.closest<HTMLElement>("[lang]")?.lang || navigator.language);

function load(): Promise<Shell> {
  shell ??= import("./shell")
    .then(({ start }) => start(frame, { isChinese, scriptUrl: import.meta.url, close: () => setOpen(false) }))
    .catch((error: unknown) => {
      shell = undefined;
      const text = isChinese()
        ? "助手无法加载。请刷新页面后重试。"
        : "The assistant could not be loaded. Reload the page to try again.";
      frame.panel.replaceChildren(
        Object.assign(document.createElement("p"), { role: "alert", textContent: text }),
      );
      throw error;
    });
  return shell;
}

function setOpen(isOpen: boolean): void {
  frame.isOpen = isOpen;
  store("open", isOpen || undefined);
  frame.place();
}

function open(): void {
  if (!frame.element?.isConnected) return;
  setOpen(true);
  load().then((loaded) => loaded.focus(), reportError);
}

function update(): void {
  frame.launcher.ariaLabel =
    frame.launcher.title =
    frame.panel.ariaLabel =
      isChinese() ? "助手" : "Assistant";
  frame.place();
  if (!frame.element?.isConnected) return;
  if (frame.isOpen || frame.isInline || stored("busy")) load().then((loaded) => loaded.update(), reportError);
  else shell?.then((loaded) => loaded.update(), reportError);
}

function stopIfGone(): void {
  if (frame.element?.isConnected) return;
  shell?.then((loaded) => loaded.stop(), reportError);
  shell = undefined;
}

class AssistantElement extends HTMLElement {
  static observedAttributes = ["token", "token-url", "mode", "lang"];

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).adoptedStyleSheets = [HOST_STYLE];
  }

  connectedCallback(): void {
    frame.element = this;
    update();
  }

  disconnectedCallback(): void {
    if (frame.element === this)
      frame.element = [...document.querySelectorAll<HTMLElement>(`${TAG}:defined`)].pop() ?? this;
    update();
    setTimeout(stopIfGone, REPLACE_MS);
  }

  attributeChangedCallback(): void {
    if (frame.element === this && this.isConnected) update();
  }

  open(): void {
    open();
  }

  close(): void {
    setOpen(false);
  }

  /** Sends a request as the visitor's own. It rejects only if no task was started. */
  async ask(text: string): Promise<TaskOutcome> {
    if (!this.isConnected) throw new Error("Add the element to the page before you call ask().");
    setOpen(true);
    return (await load()).ask(String(text));
  }
}

function follow(): void {
  frame.isOpen = stored("open") === true;
  frame.launcher.addEventListener("click", open);
  // A dialog's focus trap may keep Tab from ever reaching the launcher.
  const openOnShortcut = (event: Event): void => {
    const { altKey, shiftKey, ctrlKey, metaKey, code } = event as KeyboardEvent;
    if (altKey && shiftKey && !ctrlKey && !metaKey && code === "KeyA") open();
  };
  for (const place of [window, frame.root]) place.addEventListener("keydown", openOnShortcut, true);
  // A dialog takes the focus when it opens, and may then take a moment to appear.
  addEventListener("focusin", () => (looksLeft = 3), true);
  for (const type of ["toggle", "close"]) addEventListener(type, () => frame.place(), true);
  setInterval(() => !document.hidden && (looksLeft-- > 0 || frame.needsWatching) && frame.place(), WATCH_MS);
}

if (!customElements.get(TAG)) {
  follow();
  customElements.define(TAG, AssistantElement);
}
