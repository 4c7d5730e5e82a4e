import { effect, signal } from "@preact/signals";
import type { Problem } from "../../protocol";
import type { Client } from "../../protocol/client";
import { problemOf } from "../../protocol/problem";
import type { Platform } from "../platform";
import { Composer } from "./composer";
import { Conversation } from "./conversation";
import { Focus } from "./focus";
import { keepInMemory } from "./memory";
import { Runs } from "./runs";
import { Screens } from "./screens";
import { Settings } from "./settings";
import { Sharing } from "./sharing";
import { Tabs } from "./tabs";
import { Tasks } from "./tasks";

const ABOUT_A_PAGE = /^(no_page$|page_|site_|policy_refused$)/;

/** All that one assistant's screens show. It listens to its client at once, and calls it only after `start`. */
export class AssistantState {
  /** The problem shown above the composer: one that is no entry of the conversation. */
  readonly trouble = signal<Problem | undefined>(undefined);
  readonly screens = new Screens();
  readonly focus = new Focus();
  readonly composer = new Composer();
  readonly tabs: Tabs;
  readonly settings: Settings;
  readonly conversation: Conversation;
  readonly tasks: Tasks;
  readonly runs: Runs;
  readonly sharing: Sharing;
  private undos?: (() => void)[] = [];

  constructor(
    readonly host: Client,
    readonly platform: Platform,
  ) {
    this.tabs = new Tabs(this);
    this.settings = new Settings(this);
    this.conversation = new Conversation(this);
    this.tasks = new Tasks(this);
    this.runs = new Runs(this);
    this.sharing = new Sharing(this);
  }

  readonly report = (error: unknown): void => {
    this.trouble.value = problemOf(error);
  };

  /** Takes something to undo at `stop`. */
  keep(undo: () => void): void {
    if (this.undos) this.undos.push(undo);
    else undo();
  }

  /** Resolves once there is something true to show. */
  async start(): Promise<void> {
    await Promise.all([this.tabs.follow(), keepInMemory(this)]);
    this.settings.follow();
    // What was wrong with one page says nothing of the next.
    this.keep(
      effect(() => {
        void this.tabs.inView.value;
        if (ABOUT_A_PAGE.test(this.trouble.peek()?.code ?? "")) this.trouble.value = undefined;
      }),
    );
  }

  stop(): void {
    for (const undo of this.undos ?? []) undo();
    this.undos = undefined;
  }
}
