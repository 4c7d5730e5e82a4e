import { computed, effect, signal, untracked } from "@preact/signals";
import type { Sharing } from "../../../protocol";
import { host } from "./host";
import { loadSettings, status } from "./settings";
import { pagesOf } from "./tabs";

/** What this browser offers to MCP clients, once the host has said. */
export const sharing = signal<Sharing | undefined>(undefined);

export const waitingClients = computed(() => sharing.value?.clients.filter(({ waiting }) => waiting) ?? []);

export function adoptSharing(now: Sharing): void {
  const sharedMore = now.tabs.length > (sharing.value?.tabs.length ?? now.tabs.length);
  sharing.value = now;
  // Sharing a tab also allows its origins. A failure shows at the next call.
  if (sharedMore) loadSettings().catch(() => {});
}

host.on("sharing/changed", adoptSharing);

host.onLost(() => {
  sharing.value = undefined;
});

export const loadSharing = (): Promise<void> => host.call("sharing/get", {}).then(adoptSharing);

export const sharedOrigins = (tab: number | undefined): string[] =>
  sharing.value?.tabs.find((shared) => shared.tab === tab)?.origins ?? [];

/** Whether clients can reach a tab now: it is shared, and still shows an origin that it was shared for. */
export const isReachable = (tab: number | undefined): boolean =>
  pagesOf(tab).some(({ origin }) => sharedOrigins(tab).includes(origin));

/** Asks only a host that is running anyway: one that the panel uses, or one whose client the icon counts. */
export function followSharing(): void {
  // Whatever else called the host shows why it failed.
  const load = (): void => void loadSharing().catch(() => {});
  effect(() => {
    if (status.value && !sharing.peek()) untracked(load);
  });
  void chrome.action.getBadgeText({}).then((count) => count && load());
}
