// Measures dist/pling.js in Chromium: its size, describe on long lists, and how soon an action settles.
// Exits with 1 if a target is missed.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { browserPath } from "../support/browser";
import { measureList } from "./lists.mjs";

const script = readFileSync("dist/pling.js", "utf8");
const RUNS = 21;
const DESCRIBE_TARGETS = { 2400: 10, 24000: 50 };

const browser = await chromium.launch({ executablePath: browserPath() });
const table = {};
const size = gzipSync(script, { level: 9 }).length;
const missed = size > 42 * 1024 ? ["size"] : [];
for (const rows of [24, 2400, 24000]) {
  for (const adapter of ["markup", "JavaScript"]) {
    const name = `${rows} rows, ${adapter}`;
    table[name] = await measureList(browser, rows, adapter, RUNS);
    if (table[name].describe > DESCRIBE_TARGETS[rows]) missed.push(name);
  }
}
console.log(`Chromium ${browser.version()}, ${cpus().length} cores of ${cpus()[0].model}`);
console.log(`dist/pling.js: ${script.length} bytes, ${size} gzipped. Medians, in milliseconds:`);
console.table(table);
await browser.close();
if (missed.length > 0) {
  console.error(`Missed the target for: ${missed.join("; ")}`);
  process.exitCode = 1;
}
