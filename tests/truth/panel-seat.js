// A browser with the extension, its host and its side panel, which keeps the focus.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchBareBrowser } from "../support/bare-browser";
import { focusPanel, openBarePanel } from "../support/bare-panel";
import { barePerson } from "../support/bare-person";

/** Chromium treats a connection that it opened ahead of need as a used one, and would resend what is cut on it. */
function forbidPreconnecting(folder) {
  const profile = join(folder, "profile/Default");
  mkdirSync(profile, { recursive: true });
  writeFileSync(join(profile, "Preferences"), JSON.stringify({ net: { network_prediction_options: 2 } }));
}

export async function takePanelSeat(backend, folder, model) {
  forbidPreconnecting(folder);
  const browser = await launchBareBrowser(folder, { env: model.env });
  const tab = await browser.open(`${backend.url}/pling.js`);
  const panel = await openBarePanel(browser, backend.url);
  const { host, pageAt } = barePerson(browser, undefined, panel);
  await tab.send("Page.enable");
  // The person agrees to the page's own confirm().
  tab.on("Page.javascriptDialogOpening", () => tab.send("Page.handleJavaScriptDialog", { accept: true }));

  return {
    host,
    read: (script) => tab.read(script),
    hasFocus: () => tab.read("document.hasFocus()"),
    async show(url, conversation, isStill) {
      await tab.send("Page.navigate", { url });
      const page = await pageAt(url);
      await isStill();
      await focusPanel(panel, tab);
      return (text) => host("task/run", { conversation, tabs: [page.tab], text });
    },
    screenshot: async () => Buffer.from((await tab.send("Page.captureScreenshot")).data, "base64"),
    close: () => browser.close(),
  };
}
