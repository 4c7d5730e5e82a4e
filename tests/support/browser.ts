// Real Chromium with the built extension and the built host.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { chromium, type Page } from "playwright-core";
import { environment, PROGRAM } from "./program";

export const EXTENSION_ID = "mpgaihkceimgmobmdljlcmboejkiakjh";

export function browserPath(): string {
  const names = [
    process.env.PLINGSIDE_BROWSER,
    "chromium",
    "google-chrome",
    "google-chrome-stable",
    "chromium-browser",
  ];
  const found = names
    .filter(Boolean)
    .flatMap((name) => (process.env.PATH ?? "").split(delimiter).map((folder) => resolve(folder, name)))
    .concat("/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
    .find(existsSync);
  if (!found) throw new Error("No browser was found. Run `make browser`, or set PLINGSIDE_BROWSER.");
  return found;
}

/** Preloading the address bar's pop-up and a spare renderer is a third of a short test's work, and no test uses either. */
export const UNUSED_FEATURES = [
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "SpareRendererForSitePerProcess",
];

/**
 * No test looks at how frames reach the screen, or at the browser's own animations, which lay its toolbar out anew for
 * each frame. A page's are left alone, and so is all of this in a benchmark.
 */
export const CHEAP_DRAWING = process.env.VITEST
  ? ["--disable-gpu", "--in-process-gpu", "--disable-software-rasterizer", "--animation-duration-scale=0"]
  : [];

/** Asks pages for reduced motion, so that a spinner draws no frames. Not for tests of a library's own animations. */
export const STILL = "--force-prefers-reduced-motion";

// A browser takes only the last such flag, so this one repeats what tests need of Playwright's.
const LEAN = `--disable-features=${[
  ...UNUSED_FEATURES,
  "AimEnabled",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
]}`;

/** A browser with no extension. */
export const launchPlainBrowser = (args: string[] = []) =>
  chromium.launch({ executablePath: browserPath(), args: [LEAN, ...CHEAP_DRAWING, ...args] });

export function registerHostIn(profile: string, program = PROGRAM) {
  const manifest = {
    name: "plingside.host",
    description: "Under test",
    path: program,
    type: "stdio",
    allowed_origins: [`chrome-extension://${EXTENSION_ID}/`],
  };
  mkdirSync(join(profile, "NativeMessagingHosts"), { recursive: true });
  writeFileSync(join(profile, "NativeMessagingHosts/plingside.host.json"), JSON.stringify(manifest));
}

/** The ids of the hosts that have started in a data folder, oldest first. */
export function hostsIn(home: string): number[] {
  const log = join(home, "host.log");
  const text = existsSync(log) ? readFileSync(log, "utf8") : "";
  return [...text.matchAll(/host started" pid=(\d+)/g)].map(([, pid]) => Number(pid));
}

export interface BrowserOptions {
  env?: Record<string, string>;
  /** False leaves the host unregistered until `registerHost`. */
  host?: boolean;
  /** False leaves the extension out until `loadExtension`. */
  extension?: boolean;
  /** The id of an extension that policy forces. The browser may then download, so it needs a private network. */
  forced?: string;
  /** The browser's own language, such as zh-CN. */
  language?: string;
  headed?: boolean;
  args?: string[];
}

/** Keeps the profile and the host's data under `folder`, so launching there again finds both. */
export async function launchBrowser(folder: string, options: BrowserOptions = {}) {
  const [profile, home] = [join(folder, "profile"), join(folder, "home")];
  const { language = "en-US" } = options;

  const registerHost = () => registerHostIn(profile);
  if (options.host !== false) registerHost();

  process.env.PW_CHROMIUM_ATTACH_TO_OTHER = "1"; // Otherwise Playwright does not list the side panel.
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: browserPath(),
    headless: !options.headed,
    viewport: null,
    reducedMotion: options.args?.includes(STILL) ? "reduce" : "no-preference",
    env: environment(home, { LANGUAGE: language.replace("-", "_"), ...options.env }),
    ignoreDefaultArgs: [
      "--disable-extensions",
      "--disable-back-forward-cache",
      ...(options.forced ? ["--disable-background-networking"] : []),
    ],
    args: [
      LEAN,
      ...CHEAP_DRAWING,
      "--enable-unsafe-extension-debugging",
      "--window-size=1280,860",
      `--lang=${language}`,
      `--accept-lang=${language}`,
      ...(options.args ?? []),
    ],
  });
  context.setDefaultTimeout(20_000);
  const cdp = await context.browser().newBrowserCDPSession();
  const worker = async () => context.serviceWorkers()[0] ?? (await context.waitForEvent("serviceworker"));

  async function loadExtension(path = resolve("dist/extension")) {
    await cdp.send("Extensions.loadUnpacked", { path });
    await (await worker()).evaluate(async () => {
      while (!(await globalThis.chrome?.sidePanel?.getPanelBehavior())?.openPanelOnActionClick) {
        await new Promise((go) => setTimeout(go, 10));
      }
    });
  }
  if (options.extension !== false) await loadExtension();

  const hosts = () => hostsIn(home);

  return {
    context,
    cdp,
    home,
    profile,
    worker,
    hosts,
    registerHost,
    loadExtension,
    killHost: () => process.kill(hosts().at(-1), "SIGKILL"),
    close: () => context.close(),

    /** Opens a new tab, which becomes the active one. */
    async open(url: string): Promise<Page> {
      const page = await context.newPage();
      await page.goto(url);
      return page;
    },

    /** Presses the toolbar icon on a tab, and gives the real side panel. */
    async openPanel(page: Page): Promise<Page> {
      const { targetInfos } = await cdp.send("Target.getTargets", { filter: [{ type: "tab" }] });
      const tab = targetInfos.find(({ url }) => url === page.url());
      const opened = context.waitForEvent("page");
      await cdp.send("Extensions.triggerAction", {
        id: options.forced ?? EXTENSION_ID,
        targetId: tab.targetId,
      });
      const panel = await opened;
      await panel.waitForURL(/sidepanel\/index\.html/);
      return panel;
    },
  };
}
