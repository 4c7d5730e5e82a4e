import type { JSX } from "preact";
import { AttachScreen } from "../attaching/screen";
import { ReviewPackScreen } from "../packs/review-screen";
import { PacksScreen } from "../packs/screen";
import { TeachScreen } from "../packs/teach-screen";
import { RunRecipeScreen } from "../recipes/run-screen";
import { SaveRecipeScreen } from "../recipes/save-screen";
import { RecipesScreen } from "../recipes/screen";
import { ModelScreen } from "../settings/model-screen";
import { PolicyScreen } from "../settings/policy-screen";
import { SettingsScreen } from "../settings/screen";
import { SitesScreen } from "../settings/sites-screen";
import { SharingScreen } from "../sharing/screen";
import type { ShellParts } from "../shell";
import type { Screen } from "../state/screens";
import { Buttons, ComposerTools, ModelButton, TaskButtons } from "./buttons";
import { Notices } from "./notices";
import { SiteConsent } from "./site-consent";
import { TabPicker } from "./tab-picker";
import { Welcome } from "./welcome";

function ownScreen(screen: Screen): JSX.Element | undefined {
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

export const panelParts: ShellParts = {
  screen: ownScreen,
  Buttons,
  Welcome,
  Notices,
  ComposerTools,
  ComposerSheet: TabPicker,
  SiteConsent,
  ModelButton,
  TaskButtons,
};
