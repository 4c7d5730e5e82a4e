import { effect, signal, untracked } from "@preact/signals";
import { useAssistant } from "../context";
import { AssistantState } from "../state";
import { catalogs } from "../words/message";
import hostWords from "../words/messages/host.panel-en.json";
import { LocalModel } from "./local-model";
import { followWarming } from "./warming";

const LOOK_MS = 2000;

// A page's visitor can get none of these messages.
catalogs.en.push(hostWords);

/** The state of an assistant whose host runs on the person's own computer. */
export class PanelState extends AssistantState {
  /** Where a damaged database was just put. */
  readonly keptDatabase = signal<string | undefined>(undefined);
  /** Whether a pack that is being taught is in force for a try. */
  readonly isTryingPack = signal(false);
  readonly localModel = new LocalModel(this);

  override async start(): Promise<void> {
    await super.start();
    this.followSharing();
    this.keepLooking();
    followWarming(this);
  }

  /** Asks only a host that is running anyway: one that the assistant uses, or one whose client waits. */
  private followSharing(): void {
    // Whatever else called the host shows why it failed.
    const load = (): void => void this.sharing.loadSharing().catch(() => {});
    this.keep(
      effect(() => {
        if (this.settings.status.value && !this.sharing.sharing.peek()) untracked(load);
      }),
    );
    void this.platform.hasWaitingClient?.().then((waits) => waits && load());
  }

  /** An app can show its signs long after loading, as after a sign-in. Only an open assistant goes on looking. */
  private keepLooking(): void {
    const timer = setInterval(() => {
      const tab = this.tabs.activeTab.value;
      if (tab !== undefined && this.tabs.activePages.value.length === 0) this.platform.lookAgain?.(tab);
    }, LOOK_MS);
    this.keep(() => clearInterval(timer));
  }
}

export function usePanel(): PanelState {
  const state = useAssistant();
  if (!(state instanceof PanelState)) throw new Error("This screen needs a PanelState.");
  return state;
}
