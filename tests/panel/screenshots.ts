// Takes the pictures in docs/images; scripts/screenshots.sh runs it. No model takes part, scripted or real:
// every step is a typed action or a recipe, run by the real host on the to-do example.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import type { Page } from "playwright-core";
import { launchBrowser } from "../support/browser";
import { environment, PROGRAM, scratchFolder } from "../support/program";
import { serveExamples } from "../support/site";

const folder = scratchFolder();
const examples = await serveExamples();
const browser = await launchBrowser(folder.path, {
  headed: true,
  // The first makes the panel offer Ollama; nothing is sent to it.
  env: { OLLAMA_HOST: examples.url },
  args: ["--force-device-scale-factor=2", "--window-size=1201,891", "--window-position=0,0", "--test-type"],
});
let panel: Page;
let shots: string[] = [];

const press = (name: string | RegExp) => panel.getByRole("button", { name, exact: true }).last().click();
const ended = (count: number) =>
  panel
    .locator('[data-entry="summary"]')
    .nth(count - 1)
    .waitFor();
const compress = ["-strip", "-dither", "None", "-colors", "255"];

async function settle() {
  await panel.mouse.move(0, 0);
  await panel.waitForTimeout(600);
}

async function shoot() {
  await settle();
  shots.push(join(folder.path, `${shots.length}.png`));
  // The settings file is in a scratch folder, which would only confuse.
  await panel
    .locator(".colophon:has(code)")
    .evaluateAll((notes) => notes.map((note) => note.toggleAttribute("hidden", true)));
  await panel.screenshot({ path: shots.at(-1) });
}

/** Puts the shots since the last picture side by side. */
function picture(name: string) {
  const framed = ["-bordercolor", "#c9cbd6", "-border", "2", "-bordercolor", "white", "-border", "14"];
  execFileSync("convert", [
    ...shots,
    ...framed,
    "+append",
    "+repage",
    ...compress,
    `docs/images/${name}.png`,
  ]);
  shots = [];
}

async function chooseAction(id: string) {
  await panel.locator("#composer").fill(`/${id}`);
  await panel.getByRole("option").first().click();
}

async function actions() {
  await panel.locator("#composer").fill("/");
  await shoot();
  await press("Allow this site");
  await panel.getByRole("listbox").waitFor();
  await shoot();
  await chooseAction("toggle");
  await panel.getByRole("searchbox").fill("pl");
  await panel.getByRole("radio", { name: "Water the plants" }).check();
  await shoot();
  picture("actions");
  await press("Run");
  await ended(1);
}

async function approval() {
  await chooseAction("remove");
  await panel.getByRole("radio", { name: "Descale the kettle" }).check();
  await press("Run");
  await panel.getByRole("button", { name: "Approve" }).waitFor();
  await shoot();
  execFileSync("import", ["-window", "root", ...compress, "docs/images/side-panel.png"]);
  await press("Approve");
  await ended(2);
  await shoot();
  await press("Settings");
  await press(/^Sites/);
  await shoot();
  picture("approvals");
  await press("Back");
  await press("Back");
}

async function recipes() {
  await press("New conversation");
  await chooseAction("add");
  await panel.getByLabel("text").fill("Buy bread");
  await press("Run");
  await press("Save as recipe");
  await panel.getByLabel("Name", { exact: true }).fill("Add to the list");
  await panel.getByRole("checkbox").check();
  await shoot();
  await press("Save recipe");
  await press(/^Add to the list/);
  await panel.getByRole("radio", { name: "For each CSV row" }).check();
  const buffer = Buffer.from("text\nBuy apples\nBuy coffee\nBuy olive oil\nBuy rice\nBuy soap\nBuy stamps\n");
  await panel.getByLabel("CSV file").setInputFiles({ name: "shopping.csv", mimeType: "text/csv", buffer });
  await shoot();
  await press("Run");
  await panel.getByRole("button", { name: "Download report" }).waitFor();
  await shoot();
  picture("recipes");
}

async function agents() {
  await press("Settings");
  await press(/^Other agents/);
  await panel.getByRole("checkbox").check();
  await press("Share");
  const client = new Client({ name: "Example agent", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: PROGRAM, args: ["mcp"], env: environment(browser.home) }),
  );
  await client.listTools();
  // The snippet names this checkout's program.
  await panel.locator("section:has(.snippet)").evaluate((section) => section.remove());
  await shoot();
  await press("Back");
  await press("Back");
  await press("New conversation");
  const asked = client.callTool({ name: "remove", arguments: { record: "t2" } });
  await panel.getByRole("button", { name: "Approve" }).waitFor();
  await shoot();
  picture("agents");
  await press("Refuse");
  await asked;
  await client.close();
}

async function historyAndLanguage() {
  await press("History");
  await press(/^Options/);
  await shoot();
  await press(/^Add to the list/);
  await press("Settings");
  await panel.getByLabel("Language").selectOption("zh-CN");
  await panel.emulateMedia({ colorScheme: "dark" });
  await shoot();
  await press("返回");
  await shoot();
  picture("history");
}

async function firstRun() {
  await panel.getByText("No model is set up").waitFor();
  await shoot();
  await press("Set up a model");
  await shoot();
  await panel.getByLabel("Provider", { exact: true }).selectOption("azure");
  await shoot();
  picture("first-run");
  await press("Back");
}

try {
  const [blank] = browser.context.pages();
  const page = await browser.open(`${examples.url}/todo/`);
  await blank.close();
  panel = await browser.openPanel(page);
  for (const take of [firstRun, actions, approval, recipes, agents, historyAndLanguage]) await take();
} finally {
  await browser.close();
  examples.close();
  folder.close();
}
