import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { AttachScreen } from "./attaching/screen";
import { ConversationScreen } from "./conversation/screen";
import { onEscape } from "./focus";
import { HistoryScreen } from "./history/screen";
import { RunRecipeScreen } from "./recipes/run-screen";
import { SaveRecipeScreen } from "./recipes/save-screen";
import { RecipesScreen } from "./recipes/screen";
import { ModelScreen } from "./settings/model-screen";
import { PolicyScreen } from "./settings/policy-screen";
import { SettingsScreen } from "./settings/screen";
import { SitesScreen } from "./settings/sites-screen";
import { SharingScreen } from "./sharing/screen";
import { ClientWaiting } from "./sharing/waiting";
import { currentScreen, goBack } from "./state/screen";

const backOnEscape = onEscape(() => {
  // In a field, Escape clears a search or closes a list, and leaving would lose what was typed.
  if (!document.activeElement?.matches(".input")) goBack();
});

function CurrentScreen(): JSX.Element {
  const screen = currentScreen();
  switch (screen.name) {
    case "conversation":
      return <ConversationScreen />;
    case "history":
      return <HistoryScreen />;
    case "recipes":
      return <RecipesScreen />;
    case "saveRecipe":
      return <SaveRecipeScreen task={screen.task} />;
    case "runRecipe":
      return <RunRecipeScreen recipe={screen.recipe} />;
    case "settings":
      return <SettingsScreen />;
    case "model":
      return <ModelScreen />;
    case "sharing":
      return <SharingScreen />;
    case "attach":
      return <AttachScreen />;
    case "policy":
      return <PolicyScreen />;
    case "sites":
      return <SitesScreen />;
  }
}

export function App(): JSX.Element {
  useEffect(() => {
    document.addEventListener("keydown", backOnEscape);
    return () => document.removeEventListener("keydown", backOnEscape);
  }, []);
  return (
    <>
      <ClientWaiting />
      <CurrentScreen />
    </>
  );
}
