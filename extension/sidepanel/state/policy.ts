import { signal } from "@preact/signals";
import type { Managed, Problem } from "../../../protocol";

/** The administrator's policy, for showing only: the host enforces it. */
export const managed = signal<Managed | undefined>(undefined);

export type Feature = "allowUserKeys" | "allowMcp" | "allowRecipes" | "allowInspector" | "allowAttach";

/** Why a feature is off, if it is. */
export const whyOff = (feature: Feature): Problem | undefined => managed.value?.off[feature];
