import { computed, effect, untracked } from "@preact/signals";
import { host } from "./host";
import { isAllowed, status } from "./settings";
import { activePages } from "./tabs";

/** Tells the host of each allowed page that the panel turns to, so that a local model can read its tools ahead. */
export function followWarming(): void {
  const allowed = computed(() => activePages.value.filter(({ origin }) => isAllowed(origin)));
  const wanted = computed(() => {
    const model = status.value?.model;
    const pages = allowed.value.map(({ key, url }) => key + url).join();
    return model && pages ? JSON.stringify([model, pages]) : "";
  });
  effect(() => {
    if (!wanted.value) return;
    // It only saves time, so a failure is left for the first task to explain.
    untracked(() => host.call("model/warm", { tabs: allowed.value.slice(0, 1).map(({ tab }) => tab) })).catch(
      () => {},
    );
  });
}
