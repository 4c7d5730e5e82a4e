// A browser with no extension, whose pages get the in-page assistant. The visitor types and presses for real.
import { setTimeout as sleep } from "node:timers/promises";
import { launchPlainBrowser } from "../support/browser";
import { embedAssistant } from "../support/embed";
import { startGateway, tokenFor } from "../support/gateway";
import { connectVisitor } from "../support/visitor";

export async function takeInPageSeat(backend, folder, model) {
  const limits = ["--requests-per-minute", "1000"];
  const [browser, gateway] = await Promise.all([
    launchPlainBrowser(),
    startGateway(folder, ["--origin", backend.url, ...limits], model.env),
  ]);
  // Another tab of the same visitor's reads what they were shown.
  let latest;
  const watcher = await connectVisitor(gateway.url, backend.url, tokenFor("visitor", 3600), (peer) =>
    peer.handle("conversation/entry", ({ entry }) => {
      if (entry.summary || (entry.question && !entry.question.answer)) latest = entry;
    }),
  );
  let page;

  /** It gives every go-ahead, but no repeat, and fills in no form. At the end, the assistant must still take keys. */
  async function run(text) {
    const composer = page.locator("plingside-assistant-frame textarea#composer");
    latest = undefined;
    await composer.fill(text);
    await composer.press("Enter");
    while (!latest?.summary) {
      const { form, reasons } = latest?.question ?? {};
      if (latest) {
        latest = undefined;
        await page
          .locator("plingside-assistant-frame fieldset.question > :is(.buttons, form) .button")
          .nth(form || reasons?.includes("repeat") ? 1 : 0)
          .click();
      }
      await sleep(20);
    }
    await composer.click();
    await page.keyboard.type("ok");
    if ((await composer.inputValue()) !== "ok") throw new Error("The assistant lost the keyboard.");
    return latest.summary;
  }

  return {
    host: (method, params) => watcher.peer.call(method, params),
    read: (script) => page.evaluate(script),
    hasFocus: () => false,
    async show(url, conversation, isStill) {
      await page?.context().close();
      page = await browser.newPage({ viewport: { width: 1100, height: 760 } });
      page.setDefaultTimeout(15_000);
      page.on("dialog", (dialog) => dialog.accept());
      await page.addInitScript(embedAssistant, {
        gateway: gateway.url,
        token: tokenFor("visitor"),
        conversation,
      });
      await page.goto(url);
      await page.getByRole("button", { name: "Assistant" }).click();
      await page.locator("[data-declares=true]").waitFor();
      await isStill();
      return run;
    },
    screenshot: () => page.screenshot(),
    close: () => Promise.all([browser.close(), gateway.close()]),
  };
}
