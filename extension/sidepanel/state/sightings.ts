import { computed, signal } from "@preact/signals";
import type { Sighting } from "../../../protocol";
import { ROLL_CALL } from "../../common/ports";
import { host } from "./host";
import { activePages, activeTab } from "./tabs";

const LOOK_MS = 2000;

const sightings = signal<Sighting[]>([]);

host.on("browser/sightings", (all) => {
  sightings.value = all;
});

/** The active tab's document that is built on upstream Pling and announces nothing: the top one, if it is. */
export const activeSighting = computed((): Sighting | undefined => {
  const inTab = sightings.value.filter(({ tab }) => tab === activeTab.value);
  return inTab.find(({ top }) => top) ?? inTab[0];
});

/** An app can show its signs long after loading, as after a sign-in. Only an open panel goes on looking. */
export function followSightings(): void {
  setInterval(() => {
    if (activeTab.value === undefined || activePages.value.length > 0) return;
    // The browser's own pages have no content script to answer.
    chrome.tabs.sendMessage(activeTab.value, ROLL_CALL).catch(() => {});
  }, LOOK_MS);
}
