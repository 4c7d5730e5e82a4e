import { useState } from "preact/hooks";
import type { Problem } from "../../protocol";
import { useAssistant } from "../context";
import { matchingOffers, type Offer } from "./offers";
import { useDescribed } from "./use-described";

// A Chinese input method types one of the others for the slash key.
const COMMAND = /^[/／、](.*)$/;

export interface ActionMenuState {
  open: boolean;
  loading: boolean;
  problem?: Problem;
  offers: Offer[];
  /** The index of the offer that Enter would choose. */
  active: number;
  choose: (offer: Offer) => void;
  close: () => void;
  /** Handles a key in the composer, and says whether it was the menu's. */
  handleKey: (key: string) => boolean;
}

/** The state of the menu that "/" opens. The focus stays in the composer, whose text filters it. */
export function useActionMenu(): ActionMenuState {
  const { chosenAction, draft, menuPinned } = useAssistant().composer;
  const filter = COMMAND.exec(draft.value)?.[1];
  const open = filter !== undefined || menuPinned.value;
  const { value = [], loading, problem } = useDescribed(open);
  const { offers, argument } = matchingOffers(value, filter ?? "");
  const [moved, setMoved] = useState({ filter, to: 0 });
  const active = moved.filter === filter && moved.to < offers.length ? moved.to : 0;

  const close = (): void => {
    if (filter !== undefined) draft.value = "";
    menuPinned.value = false;
    setMoved({ filter, to: 0 });
  };
  const choose = (offer?: Offer): void => {
    if (!offer?.capability) return;
    chosenAction.value = { page: offer.page, capability: offer.capability, argument };
    close();
  };
  const move = (by: number): void => setMoved({ filter, to: (active + by + offers.length) % offers.length });
  const keys = new Map([
    ["ArrowDown", () => move(1)],
    ["ArrowUp", () => move(-1)],
    ["Enter", () => choose(offers[active])],
    ["Escape", close],
  ]);
  const handleKey = (key: string): boolean => {
    if (open) keys.get(key)?.();
    return open && keys.has(key);
  };
  return { open, loading, problem, offers, active, choose, close, handleKey };
}
