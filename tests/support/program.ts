// The built program, in a home of its own and with none of this machine's settings.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const PROGRAM = resolve("bin/plingside");

export function scratchFolder(prefix = "plingside-test-") {
  const path = mkdtempSync(join(tmpdir(), prefix));
  return { path, close: () => rmSync(path, { recursive: true, force: true, maxRetries: 5 }) };
}

export function environment(home: string, extra: Record<string, string> = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => name === "PLINGSIDE_BROWSER" || !/^(PLINGSIDE_|OLLAMA_|HF_|XDG_CONFIG_HOME)/.test(name),
  );
  return { ...Object.fromEntries(inherited), PLINGSIDE_HOME: home, PLINGSIDE_KEYCHAIN: "off", ...extra };
}

/** A process's resident memory, in millions of bytes. */
export const residentMB = (pid: number) =>
  Number(((Number(execFileSync("ps", ["-o", "rss=", "-p", `${pid}`])) * 1024) / 1e6).toFixed(1));

/** Starts a command. `ended` gives its exit status and all that it printed. */
export function startProgram(args: string[], env: NodeJS.ProcessEnv) {
  const child = spawn(PROGRAM, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  const printed = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      printed[name] += text;
    });
  }
  const ended = once(child, "close").then(([status]) => ({ status, ...printed }));
  return { child, printed, ended };
}
