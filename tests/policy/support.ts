import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { environment, PROGRAM, scratchFolder, startProgram } from "../support/program";
import { forThisTest } from "../support/world";

/** A policy file that a test can change. A host obeys it as it does a command's --policy. */
export function policyFile(policy: object) {
  const path = join(forThisTest(scratchFolder()).path, "policy.json");
  const set = (now: object | string) =>
    writeFileSync(path, typeof now === "string" ? now : JSON.stringify(now));
  set(policy);
  return { path, set, env: { PLINGSIDE_THROWAWAY_POLICY: path } };
}

export const linesOf = (text: string) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export const auditOf = async (home: string) =>
  linesOf((await startProgram(["audit", "export"], environment(home)).ended).stdout);

/** Runs the program on a machine that has these files in /etc too: a private mount namespace. */
export function onMachine(files: Record<string, object>) {
  const folder = forThisTest(scratchFolder()).path;
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, "etc", path)), { recursive: true, mode: 0o755 });
    writeFileSync(join(folder, "etc", path), JSON.stringify(content), { mode: 0o644 });
  }
  const script = 'mount -t overlay overlay -o "lowerdir=$0/etc:/etc" /etc && exec "$@"';
  const env = environment(join(folder, "home"));
  return (...args: string[]) =>
    new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
      const command = ["--map-root-user", "--mount", "sh", "-c", script, folder, PROGRAM, ...args];
      execFile("unshare", command, { env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr }),
      );
    });
}
