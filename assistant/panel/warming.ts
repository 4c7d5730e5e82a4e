import { computed, effect, untracked } from "@preact/signals";
import type { AssistantState } from "../state";

/** Tells the host of each allowed page that the person turns to, so that a local model can read its tools ahead. */
export function followWarming(app: AssistantState): void {
  const { host, tabs, settings } = app;
  const allowed = computed(() => tabs.activePages.value.filter(settings.isAllowed));
  const wanted = computed(() => {
    const model = settings.status.value?.model;
    const pages = allowed.value.map(({ key, url }) => key + url).join();
    return model && pages ? JSON.stringify([model, pages]) : "";
  });
  const warm = (): Promise<unknown> =>
    host.call("model/warm", { tabs: allowed.value.slice(0, 1).map(({ tab }) => tab) });
  app.keep(
    effect(() => {
      // It only saves time, so a failure is left for the first task to explain.
      if (wanted.value) untracked(warm).catch(() => {});
    }),
  );
}
