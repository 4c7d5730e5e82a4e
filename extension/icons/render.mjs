// Redraws the PNG icons from icon.svg, since Chrome's toolbar takes no SVG: node extension/icons/render.mjs
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";

const colour = readFileSync(join(import.meta.dirname, "icon.svg"), "utf8");
const grey = colour.replace("#3d4fd6", "#858a94").replace("#ffc94d", "#fff");
const icons = [
  ["icon", colour, [16, 32, 48, 128]],
  ["idle", grey, [16, 32]],
];

const executablePath = process.env.PLINGSIDE_BROWSER ?? execFileSync("which", ["chromium"]).toString().trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage();
for (const [name, svg, sizes] of icons) {
  for (const size of sizes) {
    await page.setContent(`<style>svg { width: ${size}px }</style>${svg}`);
    const path = join(import.meta.dirname, `${name}-${size}.png`);
    await page.locator("svg").screenshot({ path, omitBackground: true });
  }
}
await browser.close();
