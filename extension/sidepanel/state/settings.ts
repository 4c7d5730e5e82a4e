import { computed, effect, signal, untracked } from "@preact/signals";
import type { Permissions, Status } from "../../../protocol";
import { host, report } from "./host";
import { managed } from "./policy";
import { activeSighting } from "./sightings";
import { activePages } from "./tabs";

export const status = signal<Status | undefined>(undefined);
export const permissions = signal<Permissions | undefined>(undefined);

export const isAllowed = (origin: string): boolean =>
  permissions.value?.sites.some((site) => site.origin === origin) ?? false;

export async function loadSettings(): Promise<void> {
  [status.value, permissions.value, managed.value] = await Promise.all([
    host.call("host/status", {}),
    host.call("permission/list", {}),
    host.call("policy/get", {}),
  ]);
}

host.on("policy/changed", (now) => {
  // The model in use may have changed with it. A failure shows at the next call.
  if (managed.value && JSON.stringify(now) !== JSON.stringify(managed.value)) loadSettings().catch(() => {});
});

export async function allowSite(origin: string): Promise<void> {
  permissions.value = await host.call("permission/allow", { origin });
}

export async function setAttach(origin: string, attach: boolean): Promise<void> {
  permissions.value = await host.call("permission/setAttach", { origin, attach });
}

/** Loads the settings on coming to a site that declares actions, so that other tabs start no host. */
export function followSettings(): void {
  const origins = computed(() => {
    const sighting = activeSighting.value;
    const usable = sighting && sighting.state !== "optedOut" ? [sighting] : [];
    return [...activePages.value, ...usable].map(({ origin }) => origin).join(" ");
  });
  effect(() => {
    if (origins.value) untracked(loadSettings).catch(report);
  });
}
