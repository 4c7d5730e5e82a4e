import { computed, effect } from "@preact/signals";
import type { AssistantState } from ".";

/** Brings back what the assistant showed when it closed, and remembers it from now on. */
export async function keepInMemory(app: AssistantState): Promise<void> {
  const { conversationId, entries, addedTabs, unticked, loadConversation } = app.conversation;
  const remembered = await app.platform.recall();
  app.composer.draft.value = remembered.draft ?? "";
  addedTabs.value = remembered.addedTabs ?? [];
  unticked.value = remembered.unticked ?? {};
  if (remembered.conversation) {
    conversationId.value = remembered.conversation;
    await loadConversation().catch(app.report);
  }
  if (remembered.conversation || remembered.hasOtherTasks) await app.tasks.load();
  // An empty conversation is not remembered, so that opening the assistant again starts no host for it.
  const worthKeeping = computed(
    () => entries.value.length > 0 || conversationId.value === remembered.conversation,
  );
  app.keep(
    effect(() =>
      app.platform.remember({
        conversation: worthKeeping.value ? conversationId.value : undefined,
        addedTabs: addedTabs.value,
        unticked: unticked.value,
        draft: app.composer.draft.value,
        hasOtherTasks: app.tasks.elsewhere.value.length > 0,
      }),
    ),
  );
}
