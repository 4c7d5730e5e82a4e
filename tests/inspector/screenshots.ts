// Takes the inspector's pictures in docs/images, in the real DevTools; scripts/screenshots.sh runs it.
import { execFileSync } from "node:child_process";
import { launchBrowser } from "../support/browser";
import { scratchFolder } from "../support/program";
import { serveExamples, servePages } from "../support/site";
import { openDevTools } from "./devtools";
import { FAULTY } from "./faulty-pages";

const folder = scratchFolder();
const examples = await serveExamples();
const rules = ["scope-not-scroller", "risk-understated", "sensitive-field"];
const html = rules
  .map((rule) => FAULTY[rule].html)
  .join("")
  .replace('"list" data-pling-scope="jobs"', '"users" data-pling-scope="users"');
const faulty = await servePages({
  "/": `${html.replaceAll(/(?<=.)<script src.*?script>/g, "")}<button>Print</button>`,
});
const browser = await launchBrowser(folder.path, {
  headed: true,
  args: ["--force-device-scale-factor=1.5", "--window-size=1500,860", "--window-position=0,0", "--test-type"],
});

try {
  const page = await browser.open(`${examples.url}/todo/`);
  const { devtools, inspector } = await openDevTools(browser, page, 860);
  const press = (name: string) => inspector.getByRole("button", { name, exact: true }).click();
  const line = (name: string) => inspector.locator(".line .name").getByText(name, { exact: true });
  async function picture(name: string, crop = "2250x1160+0+130") {
    await devtools.waitForTimeout(1500);
    const compress = ["-strip", "-dither", "None", "-colors", "255"];
    execFileSync("import", [
      "-window",
      "root",
      "-crop",
      crop,
      "+repage",
      ...compress,
      `docs/images/${name}.png`,
    ]);
  }
  const PANEL = "1290x860+960+130";

  await press("Allow this site");
  await press("Draw regions and actions");
  await line("toggle").click();
  await line("t3").hover();
  await picture("inspector-tree");
  await press("Draw regions and actions");

  await line("toggle").dblclick();
  await line("toggle@t24").click();
  await press("Run");
  await inspector.locator("[data-stage=settle]").waitFor();
  await line("toggle").dblclick();
  await line("remove").dblclick();
  await line("remove@t2").click();
  await press("Run");
  await press("Approve");
  await press("Timeline");
  await picture("inspector-timeline", "1290x580+960+130");
  await press("Prompt");
  await picture("inspector-prompt", PANEL);

  await page.goto(faulty.url);
  await press("Allow this site");
  await press("Findings");
  await picture("inspector-findings", PANEL);
} finally {
  await browser.close();
  await faulty.close();
  examples.close();
  folder.close();
}
