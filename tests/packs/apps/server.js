// Starts somebody else's web app on loopback.
import { execFileSync, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const run = (command, args, options) =>
  execFileSync(command, args, { encoding: "utf8", stdio: ["pipe", "pipe", "inherit"], ...options });

/** The folder of programs of a virtual environment that has these packages. */
export function pythonWith(name, ...packages) {
  const folder = resolve(".tools/apps", name);
  if (!existsSync(folder)) run("python3", ["-m", "venv", folder]);
  run(`${folder}/bin/pip`, ["install", "--quiet", "--disable-pip-version-check", ...packages]);
  return `${folder}/bin`;
}

export const querier = (database) => (sql) =>
  JSON.parse(run("sqlite3", ["-json", "-cmd", ".timeout 5000", database, sql]) || "[]");

/** Gives the way to stop it, once it answers. */
export async function startServer(url, command, args, options) {
  const child = spawn(command, args, { stdio: ["ignore", "ignore", "pipe"], ...options });
  let printed = "";
  child.stderr.on("data", (text) => (printed = (printed + text).slice(-4000)));
  for (
    const deadline = Date.now() + 90_000;
    Date.now() < deadline && child.exitCode === null;
    await sleep(100)
  )
    if (await fetch(url).catch(() => undefined)) return () => child.kill("SIGKILL");
  child.kill("SIGKILL");
  throw new Error(`${command} did not start: ${printed}`);
}

export async function signIn(page, url, fields) {
  await page.goto(url);
  for (const [selector, value] of Object.entries(fields)) await page.fill(selector, value);
  await Promise.all([page.waitForEvent("load"), page.keyboard.press("Enter")]);
}
