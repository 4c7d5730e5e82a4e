import { computed, effect, signal } from "@preact/signals";
import { addedTabs, conversationId, entries, loadConversation } from "./conversation";
import { report } from "./host";

/** What is typed in the composer. */
export const draft = signal("");

interface Remembered {
  conversation?: string;
  addedTabs?: number[];
  draft?: string;
}

/** Brings back what this window's panel showed when it closed, and remembers it from now on. */
export async function restoreConversation(windowId: number): Promise<void> {
  const key = `panel.${windowId}`;
  const remembered = ((await chrome.storage.session.get(key))[key] ?? {}) as Remembered;
  draft.value = remembered.draft ?? "";
  addedTabs.value = remembered.addedTabs ?? [];
  if (remembered.conversation) {
    conversationId.value = remembered.conversation;
    await loadConversation().catch(report);
  }
  // An empty conversation is not remembered, so that reopening the panel starts no host for it.
  const worthKeeping = computed(
    () => entries.value.length > 0 || conversationId.value === remembered.conversation,
  );
  effect(() => {
    const now: Remembered = {
      conversation: worthKeeping.value ? conversationId.value : undefined,
      addedTabs: addedTabs.value,
      draft: draft.value,
    };
    void chrome.storage.session.set({ [key]: now });
  });
}
