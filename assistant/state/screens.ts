import { signal } from "@preact/signals";
import type { DraftParams, PackSource, Recipe } from "../../protocol";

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
        | "packs"
        | "teach"
        | "policy";
    }
  | { name: "reviewPack"; source: PackSource }
  | { name: "saveRecipe"; task: DraftParams }
  | { name: "runRecipe"; recipe: Recipe };

const home: Screen = { name: "conversation" };

export class Screens {
  /** The screens that were opened over the conversation, the one in view last. */
  private readonly opened = signal<Screen[]>([]);

  readonly currentScreen = (): Screen => this.opened.value.at(-1) ?? home;

  readonly openScreen = (screen: Screen): void => {
    this.opened.value = [...this.opened.value, screen];
  };

  readonly goBack = (): void => {
    this.opened.value = this.opened.value.slice(0, -1);
  };

  readonly goHome = (): void => {
    this.opened.value = [];
  };
}
