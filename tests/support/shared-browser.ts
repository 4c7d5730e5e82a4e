// Starting a browser is half of a short test's work, so the tests of one worker take turns with the same ones.
import { rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Browser } from "playwright-core";
import { until } from "./bare-browser";
import {
  type BrowserOptions,
  hostsIn,
  launchBrowser,
  launchPlainBrowser,
  registerHostIn,
  STILL,
} from "./browser";
import { environment, PROGRAM, scratchFolder } from "./program";

let plain: Promise<Browser> | undefined;

/** A browser with no extension. Close the contexts that you make in it, and never the browser. */
export function plainBrowser() {
  plain ??= launchPlainBrowser([STILL]);
  return plain;
}

const quoted = (text: string) => `'${text.replaceAll("'", "'\\''")}'`;

/** A host gets its browser's environment, so a script gives it the test's own. */
function writeLauncher(folder: string, env: Record<string, string>) {
  const path = join(folder, "host.sh");
  const variables = Object.entries(env).map(([name, value]) => quoted(`${name}=${value}`));
  writeFileSync(path, `#!/bin/sh\nexec env -i ${variables.join(" ")} ${quoted(PROGRAM)} "$@"\n`, {
    mode: 0o700,
  });
  return path;
}

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** By the flags that they were started with. */
const idle = new Map<string, Awaited<ReturnType<typeof launchBrowser>>>();

/**
 * Like `launchBrowser`, with the extension newly loaded, and a host and a data folder of the test's own.
 * A browser that cannot be cleaned up is not used again.
 */
export async function borrowBrowser(folder: string, options: Pick<BrowserOptions, "env" | "host" | "args">) {
  const args = [STILL, ...(options.args ?? [])];
  const browser = idle.get(args.join()) ?? (await launchBrowser(scratchFolder().path, { host: false, args }));
  idle.delete(args.join());
  const { context, cdp, profile } = browser;
  const home = join(folder, "home");
  const registerHost = () => registerHostIn(profile, writeLauncher(folder, environment(home, options.env)));
  const hosts = () => hostsIn(home);

  async function close() {
    const [, ...opened] = context.pages();
    await Promise.all(opened.map((page) => page.close()));
    rmSync(join(profile, "NativeMessagingHosts"), { recursive: true, force: true });
    await (await browser.worker()).evaluate(() => chrome.storage.local.clear());
    await Promise.all([context.clearCookies(), context.unrouteAll()]);
    const restarted = context.waitForEvent("serviceworker");
    await cdp.send("Extensions.loadUnpacked", { path: resolve("dist/extension") });
    await restarted;
    await until("the hosts to end", () => !hosts().some(isRunning));
    idle.set(args.join(), browser);
  }

  if (options.host !== false) registerHost();
  return {
    ...browser,
    home,
    hosts,
    registerHost,
    close,
    killHost: () => process.kill(hosts().at(-1), "SIGKILL"),
  };
}
