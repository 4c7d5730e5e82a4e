// Real Firefox, with the add-on that `plingside install` unpacked and the host that it registered.
import { existsSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import puppeteer from "puppeteer-core";
import { expect } from "vitest";
import { forThisTest } from "../support/world";

// Firefox would otherwise give the add-on's pages a random origin.
const UUID = "6d0c1c5e-5f0b-4c53-9d55-0f6c7a1e2b3d";

export function firefoxPath(): string {
  const found = ["firefox-esr", "firefox"]
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => resolve(folder, name)))
    .concat("/Applications/Firefox.app/Contents/MacOS/firefox")
    .find(existsSync);
  if (!found) throw new Error("Firefox was not found. Run `make firefox`.");
  return found;
}

/** With no `addOn`, a policy installs it. */
export async function launchFirefox(env: NodeJS.ProcessEnv, addOn?: string) {
  const browser = forThisTest(
    await puppeteer.launch({
      browser: "firefox",
      executablePath: firefoxPath(),
      defaultViewport: null,
      env,
      args: ["--remote-allow-system-access"],
      extraPrefsFirefox: {
        "extensions.webextensions.uuids": JSON.stringify({ "assistant@plingside": UUID }),
        "xpinstall.signatures.required": false,
        "intl.locale.requested": "en-US",
      },
    }),
  );
  if (addOn) await browser.installExtension(addOn);

  // No driver reaches the sidebar or the toolbar, but the browser's own window and the add-on's other pages do.
  const neighbour = await browser.newPage();
  const reach = async () => {
    await neighbour.goto(`moz-extension://${UUID}/background/wake.html`, { timeout: 1000 }).catch(() => {});
    return neighbour.evaluate("Boolean(globalThis.browser?.extension)");
  };
  await expect.poll(reach, { timeout: 30_000 }).toBe(true);
  const inSidebar = async (script: string) => {
    const whole = `(async (sidebar) => sidebar && (${script}))(browser.extension.getViews({ type: "sidebar" })[0])`;
    return neighbour.evaluate(whole);
  };
  const until = async (script: string) => {
    await expect.poll(() => inSidebar(script), { timeout: 30_000, message: script }).toBeTruthy();
  };
  const button = (name: string) =>
    `[...sidebar.document.querySelectorAll("button")].findLast((one) => (one.ariaLabel ?? one.innerText) === "${name}" && !one.disabled)`;

  return {
    browser,
    async pressIcon() {
      const { connection } = browser;
      const { result } = await connection.send("browsingContext.getTree", { "moz:scope": "chrome" });
      const expression = `document.getElementById("assistant_plingside-BAP").click()`;
      const target = { context: result.contexts[0].context };
      const answer = await connection.send("script.evaluate", { expression, target, awaitPromise: false });
      expect(answer.result.exceptionDetails?.text).toBeUndefined();
    },
    text: () => inSidebar("sidebar.document.body.innerText"),
    outcomes: () =>
      inSidebar(`[...sidebar.document.querySelectorAll("[data-outcome]")].map((one) => one.dataset.outcome)`),
    press: (name: string) =>
      until(`(${button(name)}?.dispatchEvent(new sidebar.MouseEvent("click", { bubbles: true })))`),
    async send(text: string) {
      const box = `sidebar.document.querySelector("textarea")`;
      await until(`Boolean(${box})`);
      await inSidebar(
        `Object.assign(${box}, { value: ${JSON.stringify(text)} }).dispatchEvent(new sidebar.Event("input"))`,
      );
      await inSidebar(
        `${box}.dispatchEvent(new sidebar.KeyboardEvent("keydown", { key: "Enter", bubbles: true }))`,
      );
    },
  };
}
