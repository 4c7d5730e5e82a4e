import { render } from "preact";
import { Assistant } from "../../assistant/assistant";
import { connect } from "../common/client";
import { followLanguage } from "../common/language";
import { extensionPlatform } from "../common/platform";
import "../../assistant/styles/index.css";
import "../common/page.css";

async function start(): Promise<void> {
  const [{ id = chrome.windows.WINDOW_ID_CURRENT }] = await Promise.all([
    chrome.windows.getCurrent(),
    followLanguage(),
  ]);
  render(<Assistant client={connect()} platform={extensionPlatform(id)} />, document.body);
}

void start();
