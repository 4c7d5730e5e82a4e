import { effect, signal } from "@preact/signals";
import type { Problem } from "../../protocol";
import type { Client } from "../../protocol/client";
import { problemOf } from "../../protocol/problem";
import type { Platform } from "../platform";
import { Composer } from "./composer";
import { Conversation } from "./conversation";
import { Focus } from "./focus";
import { LocalModel } from "./local-model";
import { keepInMemory } from "./memory";
import { Replays } from "./replays";
import { Runs } from "./runs";
import { Screens } from "./screens";
import { Settings } from "./settings";
import { Sharing } from "./sharing";
import { Tabs } from "./tabs";
import { Tasks } from "./tasks";
import { followWarming } from "./warming";

const ABOUT_A_PAGE = /^(no_page$|page_|site_|policy_refused$)/;

/** All that one assistant's screens show. It listens to its client at once, and calls it only after `start`. */
export class AssistantState {
  /** The problem shown above the composer: one that is no entry of the conversation. */
  readonly trouble = signal<Problem | undefined>(undefined);
  /** Where a damaged database was just put. */
  readonly keptDatabase = signal<string | undefined>(undefined);
  /** Whether a pack that is being taught is in force for a try. */
  readonly isTryingPack = signal(false);
  readonly screens = new Screens();
  readonly focus = new Focus();
  readonly composer = new Composer();
  readonly tabs: Tabs;
  readonly settings: Settings;
  readonly conversation: Conversation;
  readonly tasks: Tasks;
  readonly runs: Runs;
  readonly replays: Replays;
  readonly sharing: Sharing;
  readonly localModel: LocalModel;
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
    this.replays = new Replays(this);
    this.sharing = new Sharing(this);
    this.localModel = new LocalModel(this);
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
    this.tabs.keepLooking();
    this.settings.follow();
    this.sharing.follow();
    followWarming(this);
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
