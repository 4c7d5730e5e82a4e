// Takes the pictures of teaching and of the in-page assistant; scripts/screenshots.sh runs it. No model takes part.
import { mkdirSync } from "node:fs";
import { launchBrowser } from "../support/browser";
import { scratchFolder } from "../support/program";
import { serveExamples } from "../support/site";
import { startDjango } from "./apps/django";

const folder = scratchFolder();
mkdirSync(`${folder.path}/app`);
const [django, examples] = [await startDjango(`${folder.path}/app`), await serveExamples()];
const browser = await launchBrowser(folder.path);

/** Puts some pages side by side. */
async function picture(name, ...pages) {
  await pages[0].waitForTimeout(1000);
  const shots = await Promise.all(pages.map((page) => page.screenshot()));
  const images = shots.map(
    (shot) => `<img style="border:1px solid #c9cbd6" src="data:image/png;base64,${shot.toString("base64")}">`,
  );
  const sheet = await browser.open("about:blank");
  await sheet.setViewportSize({ width: 1600, height: 900 });
  await sheet.setContent(`<div style="display:inline-flex">${images.join("")}</div>`);
  await sheet.locator("div").screenshot({ path: `docs/images/${name}.png` });
  await sheet.close();
}

try {
  const todo = await browser.open(`${examples.url}/todo/?assistant`);
  await todo.setViewportSize({ width: 1180, height: 680 });
  await todo.getByRole("button", { name: "Assistant" }).click();
  const composer = todo.getByRole("textbox", { name: "Message" });
  await composer.fill("/remove");
  await todo.getByRole("option", { name: /remove/ }).click();
  await todo.locator("plingside-assistant-frame, plingside-assistant").getByRole("radio").nth(1).check();
  await todo.getByRole("button", { name: "Run", exact: true }).click();
  await todo.locator('[data-entry="question"]').waitFor();
  await picture("in-page", todo);

  const admin = await browser.open("about:blank");
  await django.signIn(admin);
  await admin.goto(`${django.url}/admin/shop/product/`);
  const panel = await browser.openPanel(admin);
  await panel.getByRole("button", { name: "Teach Plingside this site" }).click();
  for (const name of [/^Use List/, /^Use Open/]) await panel.getByRole("checkbox", { name }).check();
  await panel.getByRole("textbox", { name: "Name of price" }).hover();
  await picture("teach", admin, panel);
} finally {
  await Promise.all([browser.close(), django.close(), examples.close()]);
  folder.close();
}
