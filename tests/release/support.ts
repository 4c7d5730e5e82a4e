import { execFile } from "node:child_process";
import { readdirSync } from "node:fs";
import { resolve } from "node:path";
import { promisify } from "node:util";

/** The file of dist/release for this machine. */
export function released(ending: string): string {
  const arch = process.arch === "x64" ? "amd64" : process.arch;
  const name = readdirSync("dist/release").find((name) => name.endsWith(`linux-${arch}${ending}`));
  return resolve("dist/release", name);
}

/** Gives what a program printed, and fails the test unless it exits with 0. */
export async function run(command: string[], options = {}): Promise<string> {
  const ended = promisify(execFile)(command[0], command.slice(1), options);
  const { stdout } = await ended.catch((error) => Promise.reject(new Error(error.message + error.stdout)));
  return String(stdout);
}
