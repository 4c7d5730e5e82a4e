// A small card in the page, on which the person says that they have done their step.

const WORDS = navigator.language.startsWith("zh")
  ? { title: "Plingside 正在等你操作", finished: "我已完成", cancel: "取消" }
  : { title: "Plingside is waiting for you", finished: "I've finished", cancel: "Cancel" };
const MOST_CHARACTERS = 300;
const PLACE_MS = 250;

// Styles are set through the DOM, which a page's content policy does not forbid.
const CARD = `all: initial; position: fixed; inset: auto auto 16px 16px; box-sizing: border-box;
  max-width: min(340px, 100vw - 32px); padding: 12px 16px; border: 1px solid GrayText; border-radius: 8px;
  color-scheme: light dark; background: Canvas; color: CanvasText; font: 14px/1.4 system-ui, sans-serif;
  box-shadow: 0 4px 16px #0004; pointer-events: auto`;
const BUTTON = "margin-inline-end: 8px; padding: 6px 12px; font: inherit; cursor: pointer";

function make(tag: string, style: string, ...content: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  element.style.cssText = style;
  element.append(...content);
  return element;
}

/** Everything outside a modal dialog is inert, so the card follows the person into one. */
function place(card: HTMLElement): void {
  const parent = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.documentElement;
  if (card.parentNode !== parent) parent.append(card);
  card.togglePopover(true);
}

/** Shows the card until the signal aborts. Gives whether the person finished; a script's click is no answer. */
export function askPerson(reason: string, signal: AbortSignal): Promise<boolean> {
  const card = make("plingside-prompt", CARD);
  card.popover = "manual";
  card.role = "alertdialog";
  card.ariaLabel = WORDS.title;
  const [finished, cancel] = [make("button", BUTTON, WORDS.finished), make("button", BUTTON, WORDS.cancel)];
  const text = make("p", "margin: 4px 0 12px; overflow-wrap: anywhere", reason.slice(0, MOST_CHARACTERS));
  card.attachShadow({ mode: "closed" }).append(make("strong", "", WORDS.title), text, finished, cancel);
  // To the page's own dialogs, a press on the card must not be one outside them.
  for (const type of ["pointerdown", "mousedown", "click"]) {
    card.addEventListener(type, (event) => event.stopPropagation());
  }
  place(card);
  const placing = setInterval(() => place(card), PLACE_MS);
  signal.addEventListener("abort", () => {
    clearInterval(placing);
    card.remove();
  });
  return new Promise((resolve) => {
    finished.addEventListener("click", ({ isTrusted }) => isTrusted && resolve(true));
    cancel.addEventListener("click", ({ isTrusted }) => isTrusted && resolve(false));
  });
}
