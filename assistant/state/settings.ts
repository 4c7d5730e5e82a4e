import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Address, Managed, Permissions, Problem, Status } from "../../protocol";
import type { AssistantState } from ".";

export type Feature =
  "allowUserKeys" | "allowMcp" | "allowRecipes" | "allowInspector" | "allowAttach" | "allowUserPacks";

export class Settings {
  readonly status = signal<Status | undefined>(undefined);
  readonly permissions = signal<Permissions | undefined>(undefined);
  /** The administrator's policy, for showing only: the host enforces it. */
  readonly managed = signal<Managed | undefined>(undefined);
  private readonly blocked = signal<Record<string, Problem>>({});

  constructor(private readonly app: AssistantState) {
    const { origin } = app.platform.embedding ?? {};
    if (origin)
      this.permissions.value = { mode: "standard", sites: [{ origin, mode: "standard", always: [] }] };
    app.keep(
      app.host.on("policy/changed", (now) => {
        // The model in use may have changed with it.
        if (this.managed.value && JSON.stringify(now) !== JSON.stringify(this.managed.value)) this.refresh();
      }),
    );
  }

  /** Why a feature is off, if it is. */
  readonly whyOff = (feature: Feature): Problem | undefined => this.managed.value?.off[feature];

  /** Why the policy blocks a page or, with no URL, a whole site. */
  readonly whyBlocked = ({ origin, url }: Address): Problem | undefined =>
    this.blocked.value[url ?? origin] ?? this.blocked.value[origin];

  /** Why the policy blocks a tab, if it blocks all of its pages. */
  readonly whyTabBlocked = (tab: number | undefined): Problem | undefined => {
    const refusals = this.app.tabs.pagesOf(tab).map(this.whyBlocked);
    return refusals.every(Boolean) ? refusals[0] : undefined;
  };

  readonly isAllowed = (address: Address): boolean =>
    !this.whyBlocked(address) &&
    !!this.permissions.value?.sites.some(({ origin }) => origin === address.origin);

  readonly loadSettings = async (): Promise<void> => {
    const { host, tasks, platform } = this.app;
    if (platform.embedding) return tasks.load();
    const [status, permissions, managed] = await Promise.all([
      host.call("host/status", {}),
      host.call("permission/list", {}),
      host.call("policy/get", {}),
      tasks.load(),
    ]);
    const blocked =
      managed.sources.length > 0 ? await host.call("policy/blocked", this.addresses(permissions)) : {};
    batch(() => {
      [this.status.value, this.permissions.value, this.managed.value] = [status, permissions, managed];
      this.blocked.value = blocked;
    });
  };

  /** Loads them where nobody waits for it. A failure shows at the next call. */
  refresh(): void {
    this.loadSettings().catch(() => {});
  }

  readonly allowSite = async (origin: string): Promise<void> => {
    this.permissions.value = await this.app.host.call("permission/allow", { origin });
  };

  readonly setAttach = async (origin: string, attach: boolean): Promise<void> => {
    this.permissions.value = await this.app.host.call("permission/setAttach", { origin, attach });
  };

  /** Loads the settings on coming to a site that declares actions, so that other tabs start no host. */
  follow(): void {
    const { tabs, report } = this.app;
    const wanted = computed(() => {
      const sighting = tabs.activeSighting.value;
      const usable = sighting && sighting.state !== "optedOut" ? [sighting] : [];
      // A policy may block some of a site's pages, so under one each address counts.
      const addresses = this.managed.value?.sources.length ? tabs.pages.value.map(({ url }) => url) : [];
      return [...[...tabs.activePages.value, ...usable].map(({ origin }) => origin), ...addresses].join(" ");
    });
    this.app.keep(
      effect(() => {
        if (wanted.value) untracked(this.loadSettings).catch(report);
      }),
    );
  }

  private addresses({ sites }: Permissions): Address[] {
    const { pages, activeSighting } = this.app.tabs;
    const wholeSites = [...sites, ...pages.value, ...(activeSighting.value ? [activeSighting.value] : [])];
    return [
      ...pages.value.map(({ origin, url }) => ({ origin, url })),
      ...wholeSites.map(({ origin }) => ({ origin })),
    ];
  }
}
