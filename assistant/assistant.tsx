import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Client } from "../protocol/client";
import { AttachScreen } from "./attaching/screen";
import { AssistantContext, useAssistant } from "./context";
import { ConversationScreen } from "./conversation/screen";
import { HistoryScreen } from "./history/screen";
import type { Platform } from "./platform";
import { RunRecipeScreen } from "./recipes/run-screen";
import { SaveRecipeScreen } from "./recipes/save-screen";
import { RecipesScreen } from "./recipes/screen";
import { ModelScreen } from "./settings/model-screen";
import { PolicyScreen } from "./settings/policy-screen";
import { SettingsScreen } from "./settings/screen";
import { SitesScreen } from "./settings/sites-screen";
import { SharingScreen } from "./sharing/screen";
import { ClientWaiting } from "./sharing/waiting";
import { AssistantState } from "./state";
import { onEscape } from "./ui/keys";
import { language } from "./ui/language";

function CurrentScreen(): JSX.Element {
  const { currentScreen } = useAssistant().screens;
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

function Screens(): JSX.Element {
  const { goBack } = useAssistant().screens;
  const { root } = useAssistant().focus;
  useEffect(() => {
    const backOnEscape = onEscape(() => {
      // In a field, Escape clears a search or closes a list, and leaving would lose what was typed.
      if (!root.current?.querySelector(".input:focus")) goBack();
    }) as EventListener;
    // The focus leaves the assistant's own element when the button that had it goes.
    const tree = root.current?.getRootNode();
    tree?.addEventListener("keydown", backOnEscape);
    return () => tree?.removeEventListener("keydown", backOnEscape);
  }, [root, goBack]);
  return (
    <div class="assistant" lang={language.value} ref={root}>
      <ClientWaiting />
      <CurrentScreen />
    </div>
  );
}

/** The whole assistant. Its shell adds styles/index.css to the document or the shadow root that it is in. */
export function Assistant({ client, platform }: { client: Client; platform: Platform }): JSX.Element {
  const state = useMemo(() => new AssistantState(client, platform), [client, platform]);
  const [started, setStarted] = useState<AssistantState>();
  useEffect(() => {
    void state.start().then(() => setStarted(state));
    return () => state.stop();
  }, [state]);
  return (
    <AssistantContext.Provider value={state}>{started === state && <Screens />}</AssistantContext.Provider>
  );
}
