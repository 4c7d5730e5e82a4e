import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Client } from "../protocol/client";
import { AttachScreen } from "./attaching/screen";
import { loadParser } from "./conversation/markdown-parser";
import { ReviewPackScreen } from "./packs/review-screen";
import { PacksScreen } from "./packs/screen";
import { TeachScreen } from "./packs/teach-screen";
import type { Platform } from "./platform";
import { RunRecipeScreen } from "./recipes/run-screen";
import { SaveRecipeScreen } from "./recipes/save-screen";
import { RecipesScreen } from "./recipes/screen";
import { Screens } from "./screens";
import { ModelScreen } from "./settings/model-screen";
import { PolicyScreen } from "./settings/policy-screen";
import { SettingsScreen } from "./settings/screen";
import { SitesScreen } from "./settings/sites-screen";
import { SharingScreen } from "./sharing/screen";
import { AssistantState } from "./state";
import type { Screen } from "./state/screens";
import { addChinese } from "./words";
import { chinese } from "./words/chinese";

addChinese(chinese);
loadParser();

function ownComputerScreens(screen: Screen): JSX.Element | undefined {
  switch (screen.name) {
    case "recipes":
      return <RecipesScreen />;
    case "saveRecipe":
      return <SaveRecipeScreen task={screen.task} />;
    case "runRecipe":
      return <RunRecipeScreen recipe={screen.recipe} />;
    case "packs":
      return <PacksScreen />;
    case "reviewPack":
      return <ReviewPackScreen source={screen.source} />;
    case "teach":
      return <TeachScreen />;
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
    default:
      return undefined;
  }
}

/** The whole assistant. Its shell adds styles/index.css to the document or the shadow root that it is in. */
export function Assistant({ client, platform }: { client: Client; platform: Platform }): JSX.Element {
  const state = useMemo(() => new AssistantState(client, platform), [client, platform]);
  return <Screens state={state} others={ownComputerScreens} />;
}
