import puppeteer from "puppeteer-core";
import { expect, test } from "vitest";
import { firefoxPath } from "../firefox/support";
import { call, forThisTest } from "../support/world";
import { embeddingSite } from "./support";

test("in Firefox, a task runs under a strict policy, over a modal dialog and across form posts", async () => {
  const [{ url, model, backend }, browser] = await Promise.all([
    embeddingSite(),
    puppeteer
      .launch({
        browser: "firefox",
        executablePath: firefoxPath(),
        defaultViewport: { width: 1000, height: 720 },
      })
      .then(forThisTest),
  ]);
  const page = await browser.newPage();
  await page.goto(url);
  const root = `(document.querySelector("plingside-assistant-frame") ?? document.querySelector("plingside-assistant").shadowRoot.firstChild).shadowRoot`;
  const read = (script: string) => page.evaluate(script).catch(() => undefined);
  /** Presses with the real pointer, which an inert or covered button does not get. */
  async function press(selector: string, within = "body") {
    // A card that has just come is scrolled to in the next frame, which would move the button from under the pointer.
    const settled = `(async (button) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      const { x, y, width, height } = button.getBoundingClientRect();
      const centre = [x + width / 2, y + height / 2];
      return button.contains(${root}.elementFromPoint(...centre)) && centre;
    })(document.querySelector("${within} plingside-assistant-frame, ${within} plingside-assistant") && ${root}.querySelector("${selector}"))`;
    let centre: number[];
    await expect.poll(async () => (centre = await read(settled))).toBeTruthy();
    await page.mouse.click(centre[0], centre[1]);
  }
  const all = (name: string) =>
    read(`[...${root}.querySelectorAll("[data-${name}]")].map((one) => one.dataset.${name})`);

  await press(".launcher");
  await press(".starter");
  model.will(call("ping"), call("close_books"), call("confirm"), "**Closed.**");
  await page.keyboard.press("Enter");
  await press(".question .danger", "dialog");
  await expect.poll(() => all("outcome")).toEqual(["done"]);
  expect(await page.evaluate("heard")).toEqual([]);

  model.will(call("sign"), call("seal"), "Signed, and not sealed.");
  await page.keyboard.type("Sign and seal\n");
  await expect.poll(() => all("outcome")).toEqual(["done", "incomplete"]);
  expect([await all("status"), backend.writes]).toEqual([
    ["done", "opened", "done", "done", "failed"],
    ["ping", "books", "sign"],
  ]);
});
