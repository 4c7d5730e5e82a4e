import { render } from "preact";
import { App } from "./app";
import { followCalls } from "./state/calls";
import { followPage } from "./state/page";
import { followPointing } from "./state/pointing";
import "./inspector.css";

const theme = chrome.devtools?.panels.themeName;
if (theme) document.documentElement.style.colorScheme = theme === "dark" ? "dark" : "light";

followPage();
followPointing();
followCalls();
render(<App />, document.body);
