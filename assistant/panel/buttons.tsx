// The ways from the conversation to the side panel's own screens.
import type { JSX } from "preact";
import type { Entry, Problem } from "../../protocol";
import { hasCode } from "../../protocol/problem";
import { useAssistant } from "../context";
import { SmallButton } from "../parts/items";
import { IconButton } from "../ui/icon";
import { t } from "../words/panel";
import { TabsButton } from "./tab-picker";

export function Buttons(): JSX.Element {
  const { openScreen } = useAssistant().screens;
  return (
    <>
      <IconButton icon="recipe" label={t.recipes.title} onClick={() => openScreen({ name: "recipes" })} />
      <IconButton icon="settings" label={t.settings.title} onClick={() => openScreen({ name: "settings" })} />
    </>
  );
}

export function ComposerTools(): JSX.Element {
  const { openScreen } = useAssistant().screens;
  const { status } = useAssistant().settings;
  return (
    <>
      <TabsButton />
      <span class="grow" />
      {status.value && !status.value.model && (
        <button type="button" class="tool warning" onClick={() => openScreen({ name: "model" })}>
          {t.noModel.short}
        </button>
      )}
    </>
  );
}

export function ModelButton({ problem }: { problem: Problem }): JSX.Element {
  const { openScreen } = useAssistant().screens;
  return (
    <SmallButton onClick={() => openScreen({ name: "model" })}>
      {hasCode(problem, "no_model") ? t.noModel.setUp : t.model.settings}
    </SmallButton>
  );
}

export function TaskButtons({ task, seq }: { task: Entry[]; seq: number }): JSX.Element | null {
  const { screens, settings, conversation } = useAssistant();
  if (task[0]?.caller === "recipe" || settings.whyOff("allowRecipes")) return null;
  const save = (): void =>
    screens.openScreen({
      name: "saveRecipe",
      task: { conversation: conversation.conversationId.value, seq },
    });
  return (
    <SmallButton icon="recipe" onClick={save}>
      {t.recipes.saveAs}
    </SmallButton>
  );
}
