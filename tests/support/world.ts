// What a browser test starts with. Everything made here ends with the test.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { onTestFinished } from "vitest";
import { type BrowserOptions, launchBrowser } from "./browser";
import { serveModel } from "./model";
import { environment, scratchFolder, startProgram } from "./program";
import { borrowBrowser } from "./shared-browser";
import { serveExamples, servePages } from "./site";

export { call } from "./model";

/** Closes a thing when the test ends, in the reverse order of making. */
export function forThisTest<Thing extends { close(): unknown }>(thing: Thing): Thing {
  onTestFinished(async () => {
    await thing.close();
  });
  return thing;
}

export const examples = async () => forThisTest(await serveExamples()).url;

export const site = async (pages: Parameters<typeof servePages>[0]) =>
  forThisTest(await servePages(pages)).url;

/** A browser and a scripted model. With `model: false`, the host is not told of the model. */
export async function world(options: BrowserOptions & { model?: boolean } = {}) {
  const folder = forThisTest(scratchFolder()).path;
  const model = forThisTest(await serveModel());
  const env = { ...(options.model !== false && model.env), ...options.env };
  const start =
    options.extension === false || options.language || options.forced || options.headed
      ? launchBrowser
      : borrowBrowser;
  return { folder, model, browser: forThisTest(await start(folder, { ...options, env })) };
}

/** A world with a page open, by default the to-do example, and the side panel beside it. */
export async function sidePanel(url?: string, options?: Parameters<typeof world>[0]) {
  const made = await world(options);
  const page = await made.browser.open(url ?? `${await examples()}/todo/`);
  return { ...made, page, panel: await made.browser.openPanel(page) };
}

/** The command line, with a scripted model. */
export async function commandLine(extra: Record<string, string> = {}) {
  const folder = forThisTest(scratchFolder()).path;
  const model = forThisTest(await serveModel());
  const home = join(folder, "home");
  const start = (...args: string[]) => startProgram(args, environment(home, { ...model.env, ...extra }));
  return { folder, home, model, start, plingside: (...args: string[]) => start(...args).ended };
}

export const press = (panel: Page, name: string) => panel.getByRole("button", { name, exact: true }).click();

export const entries = (panel: Page, kind: string) => panel.locator(`[data-entry="${kind}"]`);

/** Types a message. Gives a function that waits for the task's end, and gives its outcome. */
export async function send(panel: Page, text: string) {
  const before = await entries(panel, "summary").count();
  const composer = panel.getByRole("textbox", { name: "Message" });
  await composer.fill(text);
  await composer.press("Enter");
  return () => entries(panel, "summary").nth(before).getAttribute("data-outcome");
}

/** Sends the first message on a new site, allows the site, and gives the same function. */
export async function sendAndAllow(panel: Page, text: string) {
  const outcome = await send(panel, text);
  await entries(panel, "question").getByRole("button", { name: "Allow this site" }).click();
  return outcome;
}
