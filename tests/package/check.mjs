// Installs the npm package into a fresh Vite app outside the checkout, once from a packed tarball and once from
// a git URL (the last commit). Each app is type-checked, rendered on a server, built, and worked in Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { installClient } from "../runtime/client.mjs";
import { browserPath } from "../support/browser";

const root = process.cwd();
const { devDependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const PEERS = ["vue", "react", "react-dom", "@types/react", "@types/react-dom", "typescript"];
const TYPE_CHECK =
  "tsc --noEmit --strict --jsx react-jsx --module preserve --target es2022 src/main.tsx src/vue-files.d.ts";

const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();

/** Runs in the page: presses each runtime's action, and gives the state that followed. */
function countUp() {
  const request = { method: "invoke", capability: "count_up" };
  const ask = async ({ app = "markup", instance }) => [
    app,
    (await client.ask(request, { instance })).after?.state,
  ];
  return Promise.all(client.announcements.map(ask)).then(Object.fromEntries);
}

async function work(folder) {
  const { preview } = await import(pathToFileURL(join(folder, "node_modules/vite/dist/node/index.js")));
  const server = await preview({ root: folder, preview: { host: "127.0.0.1", port: 0 } });
  const browser = await chromium.launch({ executablePath: browserPath() });
  try {
    const page = await browser.newPage();
    await page.addInitScript(installClient);
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction("client.announcements.length === 4");
    return await page.evaluate(countUp);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

async function check(folder, source) {
  cpSync(join(root, "tests/package/app"), folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, type: "module" }));
  const peers = PEERS.map((name) => `${name}@${devDependencies[name]}`);
  run(folder, "npm", "install", "--no-audit", "--no-fund", "vite", "@vitejs/plugin-vue", ...peers, source);
  run(folder, "npx", "--no", "--", ...TYPE_CHECK.split(" "));
  assert.match(run(folder, process.execPath, "src/server.js"), /React<\/button>\n<button>Vue/);
  run(folder, "npx", "--no", "--", "vite", "build");
  const once = { count: 1 };
  assert.deepEqual(await work(folder), { markup: { count: true }, plain: once, vue: once, react: once });
  console.log(`${source} installs, and works in a Vite app.`);
}

const scratch = mkdtempSync(join(tmpdir(), "plingside-package-"));
try {
  const tarball = run(root, "npm", "pack", "--silent", "--pack-destination", scratch).split("\n").at(-1);
  await check(join(scratch, "from-tarball"), join(scratch, tarball));
  const repository = run(root, "git", "rev-parse", "--path-format=absolute", "--git-common-dir");
  await check(
    join(scratch, "from-git"),
    `git+${pathToFileURL(repository)}#${run(root, "git", "rev-parse", "HEAD")}`,
  );
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
