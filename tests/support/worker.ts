// The extension's worker, as the side panel meets it.
import type { Page } from "playwright-core";
import { PANEL_PORT } from "../../extension/common/ports";

/** Waits until the worker tells panels of a page, or of the one at `url`. It starts no host. */
export function untilListed(panel: Page, url?: string) {
  const listen = ({ name, url }) =>
    new Promise<void>((resolve) => {
      const port = chrome.runtime.connect({ name });
      port.onMessage.addListener(({ method, params }) => {
        if (method !== "browser/pages" || !params.some((page) => !url || page.url === url)) return;
        port.disconnect();
        resolve();
      });
    });
  return panel.evaluate(listen, { name: PANEL_PORT, url });
}

/** Stops the worker, and waits until the panel has said so and the next worker has found the page again. */
export async function restartWorker(panel: Page) {
  const cdp = await panel.context().newCDPSession(panel);
  await cdp.send("ServiceWorker.enable");
  await cdp.send("ServiceWorker.stopAllWorkers");
  await panel.getByRole("alert").filter({ hasText: "host stopped" }).waitFor();
  await untilListed(panel);
}
