import { render } from "preact";
import { followLanguage } from "../ui/language";
import { App } from "./app";
import { restoreConversation } from "./state/session";
import { followSettings } from "./state/settings";
import { followSharing } from "./state/sharing";
import { followSightings } from "./state/sightings";
import { followTabs } from "./state/tabs";
import { followWarming } from "./state/warming";
import "./styles/index.css";

async function start(): Promise<void> {
  const { id = chrome.windows.WINDOW_ID_CURRENT } = await chrome.windows.getCurrent();
  await Promise.all([followLanguage(), followTabs(id), restoreConversation(id)]);
  followSettings();
  followSharing();
  followSightings();
  followWarming();
  render(<App />, document.body);
}

void start();
