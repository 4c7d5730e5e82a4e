import { resolve } from "node:path";
import { afterAll, beforeAll } from "vitest";
import { installClient } from "../runtime/client.mjs";
import { backend, clientOf, withRuntime } from "../runtime/support";
import { launchBareBrowser, until } from "../support/bare-browser";
import { focusPanel, openBarePanel } from "../support/bare-panel";
import { bundleOnce } from "../support/bundles";
import { scratchFolder } from "../support/program";
import { servePages } from "../support/site";

const PRELUDE = `<!doctype html><meta charset="utf-8"><script>(${installClient})();
  window.errors = []; addEventListener("error", ({ message }) => /ResizeObserver/.test(message) || errors.push(message))</script>`;

/** One browser for a file. Its pages are in view but have no focus, which the real side panel holds. */
export function unfocusedBrowser() {
  const pages = { ...backend };
  let [browser, site, folder, tab, panel] = [];
  let count = 0;
  beforeAll(async () => {
    folder = scratchFolder();
    [browser, site] = await Promise.all([launchBareBrowser(folder.path), servePages(pages)]);
    tab = await browser.open(site.url);
    panel = await openBarePanel(browser, site.url);
  });
  afterAll(async () => {
    await Promise.all([browser.close(), site.close()]);
    await folder.close();
  });

  async function visit(html: string) {
    const path = `/${++count}`;
    pages[path] = PRELUDE + html;
    await tab.send("Page.navigate", { url: new URL(path, site.url).href });
    const isReady = `location.pathname === "${path}" && document.readyState === "complete" && client.announcements.length`;
    await until("the page", () => tab.read(isReady));
    await focusPanel(panel, tab);
    const client = clientOf({ evaluate: (run, passed) => tab.read(`(${run})(${JSON.stringify(passed)})`) });
    return {
      ...client,
      read: tab.read,
      /** Invokes a handoff, and chooses a file in the page's file input once that has begun. */
      async chooseFile(capability: string) {
        const running = client.run(capability);
        await until("the handoff", () =>
          tab.read("document.getAnimations().some(({ effect }) => effect.getTiming().duration === 1)"),
        );
        const { result } = await tab.send("Runtime.evaluate", {
          expression: `document.querySelector("[type=file]")`,
        });
        await tab.send("DOM.setFileInputFiles", {
          objectId: result.objectId,
          files: [resolve("package.json")],
        });
        return running;
      },
    };
  }
  return { pages, visit, open: (html: string) => visit(withRuntime(html)) };
}

/** Bundles a gallery, and opens it. */
export async function galleryIn({ pages, visit }: ReturnType<typeof unfocusedBrowser>, file: string) {
  const [script, style] = await bundleOnce({
    entryPoints: [`tests/controls/galleries/${file}`],
    nodePaths: [resolve("tests/truth/node_modules")],
    bundle: true,
    minify: true,
    outdir: "unused",
    jsx: "automatic",
    logLevel: "error",
    define: {
      "process.env.NODE_ENV": '"production"',
      __VUE_OPTIONS_API__: "true",
      __VUE_PROD_DEVTOOLS__: "false",
      __VUE_PROD_HYDRATION_MISMATCH_DETAILS__: "false",
    },
  });
  pages[`/${file}`] = (_, response) => response.setHeader("content-type", "text/javascript").end(script.text);
  const app = await visit(
    `<style>${style?.text ?? ""}</style><div id="app"></div><script type="module" src="/${file}"></script>`,
  );
  await until("the app", () => app.read("Boolean(window.model)"));
  return { ...app, model: (key: string) => app.read(`JSON.parse(JSON.stringify(model)).${key}`) };
}
