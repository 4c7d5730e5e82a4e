import { computed, signal } from "@preact/signals";
import type { Sharing as Offered } from "../../protocol";
import type { AssistantState } from ".";

/** What this browser offers to MCP clients. */
export class Sharing {
  /** It is known once the host has said. */
  readonly sharing = signal<Offered | undefined>(undefined);
  readonly waitingClients = computed(
    () => this.sharing.value?.clients.filter(({ waiting }) => waiting) ?? [],
  );

  constructor(private readonly app: AssistantState) {
    app.keep(app.host.on("sharing/changed", this.adoptSharing));
    const forget = (): void => {
      this.sharing.value = undefined;
    };
    app.keep(app.host.onLost(forget));
    // A share that has lasted is told of again.
    if (app.host.onBack) app.keep(app.host.onBack(forget));
  }

  readonly adoptSharing = (now: Offered): void => {
    const sharedMore = now.tabs.length > (this.sharing.value?.tabs.length ?? now.tabs.length);
    this.sharing.value = now;
    // Sharing a tab also allows its origins.
    if (sharedMore) this.app.settings.refresh();
  };

  readonly loadSharing = (): Promise<void> => this.app.host.call("sharing/get", {}).then(this.adoptSharing);

  readonly sharedOrigins = (tab: number | undefined): string[] =>
    this.sharing.value?.tabs.find((shared) => shared.tab === tab)?.origins ?? [];

  /** Whether clients can reach a tab now: it is shared, and still shows a page that it was shared for. */
  readonly isReachable = (tab: number | undefined): boolean =>
    this.app.tabs
      .pagesOf(tab)
      .some((page) => this.sharedOrigins(tab).includes(page.origin) && !this.app.settings.whyBlocked(page));
}
