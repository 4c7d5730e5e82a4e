import type { Page } from "playwright-core";
import { EXTENSION_ID } from "../support/browser";

/** Opens DevTools on a page, and gives its window and the Plingside panel in it. */
export async function openDevTools(browser, page: Page, width = 700) {
  const { targetInfos } = await browser.cdp.send("Target.getTargets", { filter: [{ type: "page" }] });
  const { targetId } = targetInfos.find(({ url }) => url === page.url());
  const opened = browser.context.waitForEvent("page");
  await browser.cdp.send("Target.openDevTools", { targetId });
  const devtools: Page = await opened;
  await devtools.waitForURL(/^devtools:/);
  const shown = devtools.waitForEvent("framenavigated", (frame) =>
    frame.url().endsWith("/inspector/index.html"),
  );
  // As text, since the test runner would rewrite the import.
  await devtools.evaluate(`(async () => {
    const { InspectorView } = await import("./ui/legacy/legacy.js");
    const id = "chrome-extension://${EXTENSION_ID}Plingside";
    while (!document.querySelector(".root-view")) await new Promise((go) => setTimeout(go, 20));
    const view = InspectorView.InspectorView.instance();
    while (!view.hasPanel(id)) await new Promise((go) => setTimeout(go, 20));
    view.ownerSplit()?.setSidebarSize(${width});
    await view.showPanel(id);
  })()`);
  return { devtools, inspector: await shown };
}
