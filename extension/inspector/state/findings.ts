import { computed, signal } from "@preact/signals";
import type { Checked } from "../../../protocol";
import { host } from "./assistant";
import { imported, tab } from "./page";

const live = signal<Checked | undefined>(undefined);

export const checked = computed((): Checked | undefined =>
  imported.value ? { findings: imported.value.findings ?? [] } : live.value,
);

export async function check(): Promise<void> {
  live.value = undefined;
  live.value = await host.call("inspect/check", { tab });
}
