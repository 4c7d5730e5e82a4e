// The inspected page as it is now, or an imported trace in its place.
import { computed, effect, type Signal, signal } from "@preact/signals";
import type { Look, PageRecord, Problem, Trace } from "../../../protocol";
import { problemOf } from "../../../protocol/problem";
import { assistant, host } from "./assistant";
import { poll } from "./poll";

export const tab =
  chrome.devtools?.inspectedWindow.tabId ?? Number(new URLSearchParams(location.search).get("tab"));

export const tabPages = computed(() => assistant.tabs.pagesOf(tab));
export const chosenPage = signal<string | undefined>(undefined);
export const page = computed(
  () => tabPages.value.find(({ key }) => key === chosenPage.value) ?? tabPages.value[0],
);
export const pageKey = computed(() => page.value?.key);
export const hasElements = computed(() => page.value?.announcement.features?.includes("inspect") ?? false);

export const imported = signal<Trace | undefined>(undefined);
/** Why the page cannot be read. */
export const obstacle = signal<Problem | undefined>(undefined);

const liveLook = signal<Look | undefined>(undefined);
const liveRecords = signal<PageRecord[] | undefined>(undefined);

export interface Moment {
  look: Look;
  records: PageRecord[];
}

export const moment = computed((): Moment | undefined => {
  const look = liveLook.value;
  if (imported.value) return { look: imported.value.look, records: imported.value.records ?? [] };
  return look && { look, records: liveRecords.value ?? look.snapshot.context.records };
});

/** Keeps a value fresh. An equal one is not set, so that a page at rest costs no rendering. */
function keepFresh<Value>(
  value: Signal<Value | undefined>,
  load: (page: string) => Promise<Value>,
): () => Promise<void> {
  return async () => {
    const key = pageKey.value;
    if (!key || imported.value) return;
    try {
      const fresh = await load(key);
      if (key !== pageKey.value) return;
      if (JSON.stringify(fresh) !== JSON.stringify(value.value)) value.value = fresh;
      obstacle.value = undefined;
    } catch (error) {
      if (key === pageKey.value) obstacle.value = problemOf(error);
    }
  };
}

const wakers: (() => void)[] = [];

export function refresh(): void {
  for (const wake of wakers) wake();
}

export function followPage(): void {
  wakers.push(
    poll(
      200,
      keepFresh(liveLook, (page) => host.call("inspect/look", { page })),
    ),
    poll(
      700,
      keepFresh(liveRecords, (page) => host.call("inspect/records", { page })),
    ),
  );
  effect(() => {
    void pageKey.value;
    liveLook.value = liveRecords.value = obstacle.value = undefined;
    refresh();
  });
}
