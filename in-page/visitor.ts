import type { AssistantState } from "../assistant/state";
import { store, stored } from "./storage";

/** Whose conversation this tab shows. It is "" for an anonymous visitor. */
let shown = stored<string>("user");

/** Takes another visitor's conversation and draft off the screen. What was typed before signing in stays. */
export function showOnly(visitor: string, { conversation, composer, screens }: AssistantState): void {
  if (shown && shown !== visitor) {
    store("assistant");
    conversation.switchConversation();
    screens.goHome();
    [composer.draft.value, composer.chosenAction.value] = ["", undefined];
  }
  shown = visitor;
  store("user", visitor);
}
