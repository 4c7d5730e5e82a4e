import { signal } from "@preact/signals";
import type { DraftParams, Recipe } from "../../../protocol";

export type Screen =
  | {
      name:
        | "conversation"
        | "history"
        | "recipes"
        | "settings"
        | "model"
        | "sites"
        | "attach"
        | "sharing"
        | "policy";
    }
  | { name: "saveRecipe"; task: DraftParams }
  | { name: "runRecipe"; recipe: Recipe };

const home: Screen = { name: "conversation" };

/** The screens that were opened over the conversation, the one in view last. */
export const screens = signal<Screen[]>([]);

export const currentScreen = (): Screen => screens.value.at(-1) ?? home;

export function openScreen(screen: Screen): void {
  screens.value = [...screens.value, screen];
}

export function goBack(): void {
  screens.value = screens.value.slice(0, -1);
}

export function goHome(): void {
  screens.value = [];
}
