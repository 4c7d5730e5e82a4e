// The assistant's shell in a page: a client for the gateway, a platform of one tab, and the screens in the frame.
import { effect, signal } from "@preact/signals";
import { render } from "preact";
import { loadParser } from "../assistant/conversation/markdown-parser";
import type { Platform } from "../assistant/platform";
import { Screens } from "../assistant/screens";
import { AssistantState } from "../assistant/state";
import { onEscape } from "../assistant/ui/keys";
import { languageChoice } from "../assistant/ui/language";
import { addChinese } from "../assistant/words";
import { eventually } from "../extension/common/arrival";
import { ask, type TaskOutcome } from "./ask";
import { GatewayClient } from "./client";
import { lendFocus } from "./focus";
import type { Frame } from "./frame";
import { tokenOf, visitorOf } from "./identity";
import { TAB, ThisPage } from "./page";
import { siteParts } from "./parts";
import style from "./shell.css";
import { store, stored } from "./storage";
import { showOnly } from "./visitor";

export type { TaskOutcome };

const START_MS = 15_000;
/** A task that another replica runs, for another tab, sends this one no entries. */
const REFRESH_MS = 3000;

export interface Shell {
  ask(text: string): Promise<TaskOutcome>;
  focus(): void;
  /** Follows the element's attributes. */
  update(): void;
  stop(): void;
}

interface Options {
  scriptUrl: string;
  isChinese(): boolean;
  close(): void;
}

async function speak(isChinese: boolean): Promise<void> {
  if (isChinese)
    await import("../assistant/words/chinese").then(({ chinese }) => addChinese(chinese), reportError);
  languageChoice.value = isChinese ? "zh-CN" : "en";
}

/** Lets the page show through, and take presses, while the control that is pointed out is behind the panel. */
function makeWay({ panel, isFloating }: Frame, control: Element): void {
  const [a, b] = [panel.getBoundingClientRect(), control.getBoundingClientRect()];
  if (isFloating && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom)
    panel.parentElement?.animate(
      { opacity: [1, 0.08, 0.08, 1], pointerEvents: ["none", "none"], offset: [0, 0.06, 0.94, 1] },
      3000,
    );
}

/** Moving the frame into a dialog, or out of one, would scroll the screen to its top. */
function keepScroll(frame: Frame, until: AddEventListenerOptions): void {
  let top = 0;
  const scroller = () => frame.panel.querySelector(".scroller");
  frame.panel.addEventListener("scroll", () => (top = scroller()?.scrollTop ?? 0), {
    ...until,
    capture: true,
  });
  frame.addEventListener("change", () => scroller()?.scrollTo(0, top), until);
}

/** Keeps the frame in step with the work: it opens for a question, and comes back with the next document. */
function followWork(frame: Frame, state: AssistantState): void {
  const { conversation, sharing, tasks } = state;
  state.keep(
    effect(() => {
      const isBusy =
        conversation.running.value || tasks.elsewhere.value.length > 0 || sharing.sharing.value?.enabled;
      store("busy", isBusy || undefined);
      frame.launcher.classList.toggle("busy", !!isBusy);
      if (conversation.running.value) loadParser();
      if (frame.isInline) frame.isOpen = conversation.running.value || (frame.isFloating && frame.isOpen);
      if (conversation.questionWaiting.value || sharing.waitingClients.value.length > 0) {
        frame.isOpen = true;
        frame.place();
      }
    }),
  );
  const timer = setInterval(() => {
    if (conversation.running.value && !tasks.taskIn(conversation.conversationId.value))
      conversation.loadConversation().catch(() => {});
  }, REFRESH_MS);
  state.keep(() => clearInterval(timer));
}

export async function start(frame: Frame, { scriptUrl, isChinese, close }: Options): Promise<Shell> {
  await speak(isChinese());
  const life = new AbortController();
  const until = { signal: life.signal };
  const given = frame.element?.getAttribute("gateway");
  const base = given ? new URL(given.replace(/\/?$/, "/"), document.baseURI) : new URL(".", scriptUrl);
  base.protocol = base.protocol.replace("ws", "http");
  const address = new URL("socket", base.href.replace("http", "ws"));
  const client = new GatewayClient({
    address,
    async token() {
      const token = await tokenOf(frame.element);
      showOnly(visitorOf(token), state);
      return token;
    },
    serve: (peer) => page.serve(peer),
  });

  const isFloating = signal(frame.isFloating);
  frame.addEventListener("change", () => (isFloating.value = frame.isFloating), until);
  let wantsFocus = false;
  const followHands = ({ isTrusted, currentTarget }: Event): void => {
    if (isTrusted || currentTarget !== window) wantsFocus = currentTarget !== window;
  };
  for (const place of [window, frame.root])
    for (const type of ["click", "keydown"])
      place.addEventListener(type, followHands, { ...until, capture: true });
  const platform: Platform = {
    embedding: { origin, gateway: client.ready, isFloating, close, mayTakeFocus: () => wantsFocus },
    release: "",
    followTabs(onChange) {
      onChange({ active: TAB, places: new Map() });
      return () => {};
    },
    showTab: async () => {},
    openPage: () => {},
    recall: async () => stored("assistant") ?? {},
    remember: (now) => store("assistant", now),
    chooseLanguage: () => {},
  };
  const state = new AssistantState(client, platform);
  const page: ThisPage = new ThisPage(
    {
      onPages: (pages) => client.emit("browser/pages", pages),
      onInvoke: lendFocus(frame, state, life.signal),
      onPointed: (control) => makeWay(frame, control),
    },
    life.signal,
  );
  client.emit("browser/pages", page.list());
  void client.connect();
  // An open socket would keep the page out of the back/forward cache.
  addEventListener("pagehide", () => client.stop(), until);
  addEventListener("pageshow", ({ persisted }) => persisted && client.connect(), until);
  // The visitor may have signed out in another tab.
  for (const type of ["online", "focus"]) addEventListener(type, () => client.renew(), until);
  keepScroll(frame, until);

  const closeOnEscape = onEscape(() => {
    const hasLayer =
      frame.panel.querySelector(".sheet:not([hidden])") ||
      state.screens.currentScreen().name !== "conversation";
    if (!hasLayer && frame.isFloating) close();
  });
  const onKeyDown = (event: KeyboardEvent): void => {
    // Or it would close the page's dialog too.
    if (event.key === "Escape") event.preventDefault();
    closeOnEscape(event);
  };
  frame.panel.addEventListener("keydown", onKeyDown, { ...until, capture: true });

  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  frame.root.adoptedStyleSheets[1] = sheet;
  frame.panel.replaceChildren();
  render(<Screens state={state} parts={siteParts(new URL("mcp", base).href)} />, frame.panel);
  const started = eventually(Date.now() + START_MS, () => state.focus.root.current);
  void started.then(() => followWork(frame, state));

  const identity = (): string =>
    ["token", "token-url"].map((name) => frame.element?.getAttribute(name)).join();
  let known = identity();
  return {
    ask: (text) => started.then(() => ask(state, text)),
    focus() {
      wantsFocus = true;
      state.focus.focusHeading();
      state.focus.focusComposer();
    },
    update() {
      void speak(isChinese());
      if (identity() !== known) void client.renew();
      known = identity();
    },
    stop() {
      life.abort();
      client.stop();
      render(null, frame.panel);
    },
  };
}
