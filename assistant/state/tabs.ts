import { computed, signal } from "@preact/signals";
import type { Page, Sighting } from "../../protocol";
import { siteName } from "../format";
import type { TabStrip } from "../platform";
import { t } from "../words";
import type { AssistantState } from ".";

export class Tabs {
  /** Every announcing page of every tab. */
  readonly pages = signal<Page[]>([]);
  private readonly sightings = signal<Sighting[]>([]);
  private readonly strip = signal<TabStrip>({ places: new Map() });
  private readonly firstPages = Promise.withResolvers<void>();

  readonly activeTab = computed(() => this.strip.value.active);
  readonly address = computed(() => this.strip.value.address);
  readonly activePages = computed(() => this.pagesOf(this.activeTab.value));
  readonly declaringTabs = computed(() => [...new Set(this.pages.value.map((page) => page.tab))]);
  /** Changes when the person comes to another tab or document. */
  readonly inView = computed(() =>
    [this.activeTab.value, ...this.activePages.value.map(({ key }) => key)].join(),
  );

  /** The active tab's document that is built on upstream Pling and announces nothing: the top one, if it is. */
  readonly activeSighting = computed((): Sighting | undefined => {
    const inTab = this.sightings.value.filter(({ tab }) => tab === this.activeTab.value);
    return inTab.find(({ top }) => top) ?? inTab[0];
  });

  constructor(private readonly app: AssistantState) {
    app.keep(
      app.host.on("browser/pages", (all) => {
        this.pages.value = all;
        this.firstPages.resolve();
      }),
    );
    app.keep(
      app.host.on("browser/sightings", (all) => {
        this.sightings.value = all;
      }),
    );
  }

  /** A tab's pages, the top frame's first. */
  readonly pagesOf = (tab: number | undefined): Page[] =>
    this.pages.value.filter((page) => page.tab === tab).sort((a, b) => Number(b.top) - Number(a.top));

  readonly originsOf = (tab: number | undefined): string[] => [
    ...new Set(this.pagesOf(tab).map(({ origin }) => origin)),
  ];

  /** Where a tab is, if another shows one of its sites too. Their titles and addresses may well be the same. */
  readonly placeOf = (tab: number | undefined): string | undefined => {
    const [place, origins] = [this.strip.value.places.get(tab ?? -1), this.originsOf(tab)];
    const hasTwin = this.pages.value.some((page) => page.tab !== tab && origins.includes(page.origin));
    return place && hasTwin ? t.tabs.place(place.position, place.isInOtherWindow) : undefined;
  };

  readonly isClosed = (tab: number | undefined): boolean => {
    const { places } = this.strip.value;
    return tab !== undefined && places.size > 0 && !places.has(tab);
  };

  readonly tabName = (tab: number | undefined): string => {
    const [page] = this.pagesOf(tab);
    if (!page) return this.isClosed(tab) ? t.tabs.closed : t.tabs.undeclared;
    return [this.placeOf(tab), page.title || siteName(page.origin)].filter(Boolean).join(" · ");
  };

  /** Points a record out in its page, or with none stops. The page of an old answer may be gone. */
  readonly highlight = (page: string, record?: string): void =>
    void this.app.host.call("page/highlight", { page, record }).catch(() => {});

  readonly showTab = (tab: number): void => void this.app.platform.showTab(tab).catch(this.app.report);

  /** Resolves once the active tab and its pages are known. */
  async follow(): Promise<void> {
    const first = Promise.withResolvers<void>();
    this.app.keep(
      this.app.platform.followTabs((now) => {
        this.strip.value = now;
        first.resolve();
      }),
    );
    await Promise.all([first.promise, this.firstPages.promise]);
  }
}
