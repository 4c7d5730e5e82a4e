import { render } from "preact";
import { AssistantContext } from "../../assistant/context";
import { StartAfresh } from "../../assistant/panel/start-afresh";
import { DamageRemedy } from "../../assistant/parts/problem";
import { followLanguage } from "../common/language";
import { App } from "./app";
import { assistant } from "./state/assistant";
import { followCalls } from "./state/calls";
import { followPage } from "./state/page";
import { followPointing } from "./state/pointing";
import "./inspector.css";

const theme = chrome.devtools?.panels.themeName;
if (theme) document.documentElement.style.colorScheme = theme === "dark" ? "dark" : "light";

followPage();
followPointing();
followCalls();
void followLanguage().then(() =>
  render(
    <AssistantContext.Provider value={assistant}>
      <DamageRemedy.Provider value={StartAfresh}>
        <App />
      </DamageRemedy.Provider>
    </AssistantContext.Provider>,
    document.body,
  ),
);
