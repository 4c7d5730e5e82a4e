// The real side panel in a bare browser, where the focus is real too.
import { until } from "./bare-browser";
import { EXTENSION_ID } from "./browser";

async function targetAt(browser, type: string, part: string) {
  const { targetInfos } = await browser.send("Target.getTargets", { filter: [{ type }] });
  return targetInfos.find(({ url }) => url.includes(part));
}

/** Presses the toolbar icon on the tab at `url`, and gives the panel. */
export async function openBarePanel(browser, url: string) {
  const found = await until("the worker", () => targetAt(browser, "service_worker", EXTENSION_ID));
  const worker = await browser.attach(found.targetId);
  await until("the toolbar icon", async () => {
    return (await worker.read("chrome.sidePanel.getPanelBehavior()")).openPanelOnActionClick;
  });
  const { targetId } = await until(url, () => targetAt(browser, "tab", url));
  await browser.send("Extensions.triggerAction", { id: EXTENSION_ID, targetId });
  const opened = await until("the side panel", () => targetAt(browser, "page", "/sidepanel/index.html"));
  const panel = await browser.attach(opened.targetId);
  await until("the panel's screen", () => panel.read(`Boolean(document.querySelector("button"))`));
  return panel;
}

/** Moves the focus from a tab to the panel, as a person does by typing a request. */
export function focusPanel(panel, tab) {
  return until("the panel to hold the focus", async () => {
    await panel.send("Page.bringToFront");
    return (await panel.read("document.hasFocus()")) && !(await tab.read("document.hasFocus()"));
  });
}
