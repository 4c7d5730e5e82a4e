import { signal } from "@preact/signals";
import type { Capability, Page } from "../../protocol";

export interface ChosenAction {
  page: Page;
  capability: Capability;
  /** What the person typed after the action's name. */
  argument: string;
}

export class Composer {
  /** What is typed. */
  readonly draft = signal("");
  /** The action whose form is open. */
  readonly chosenAction = signal<ChosenAction | undefined>(undefined);
  /** Whether the person opened the menu with its button, over text that must stay as it is. */
  readonly menuPinned = signal(false);
  /** Origins that got "Not now". They are asked about again only when the tab has no allowed one. */
  readonly declined = signal<string[]>([]);
  readonly isPickingTabs = signal(false);
}
