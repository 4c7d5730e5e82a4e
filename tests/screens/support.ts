// The assistant's screens on a fake host: in a browser with no extension and no program.
import { build } from "esbuild";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { plainBrowser } from "../support/shared-browser";
import { servePages } from "../support/site";

export const SHOP = "https://shop.example";

export const pageIn = (tab: number, more = {}) => ({
  key: `document${tab}`,
  tab,
  top: true,
  origin: SHOP,
  url: `${SHOP}/orders`,
  title: "Orders",
  announcement: { protocol: "pling.surface/0.1", features: ["query"] },
  ...more,
});

const text = { type: "object", properties: { text: { type: "string", title: "Text" } } };
const capabilities = [
  { id: "add", description: "Add a task", effect: "write", inputSchema: text },
  { id: "add_label", description: "Buy a label", effect: "write" },
  { id: "refund", description: "Refund an order", effect: "write", record: { param: "record", total: 2 } },
];
const records = [
  { id: "o1", label: "Order 1041" },
  { id: "o2", label: "Order 1042" },
];

export function described({ input }) {
  const found = records.filter(({ label }) => label.includes(input?.query ?? ""));
  return { snapshot: { capabilities, context: { records: found, recordsTotal: found.length } } };
}

const usualAnswers = {
  "host/status": { model: { provider: "gateway", baseUrl: "https://llm.example/v1", model: "small" } },
  "permission/list": { mode: "standard", sites: [{ origin: SHOP, mode: "standard", always: [] }] },
  "policy/get": { off: {}, sources: [] },
  "sharing/get": { enabled: false, tabs: [], clients: [] },
  "page/describe": described,
  "task/list": [],
  "conversation/get": { entries: [] },
  "model/providers": [{ id: "gateway", name: "Other", baseUrl: "" }],
  "model/list": ["small"],
  "local/offer": [],
};

export const never = () => new Promise(() => {});

export const summary = (outcome: string) => ({
  kind: "summary",
  summary: { outcome, steps: 0, writes: 0, inputTokens: 0, outputTokens: 0, durationMs: 5 },
});

async function serveShell() {
  const { outputFiles } = await build({
    entryPoints: { shell: "tests/screens/shell.jsx", styles: "assistant/styles/index.css" },
    bundle: true,
    write: false,
    outdir: "/",
    jsx: "automatic",
    jsxImportSource: "preact",
  });
  const file = (name: string, type: string) => (_, response) =>
    response.setHeader("content-type", type).end(outputFiles.find(({ path }) => path.endsWith(name)).text);
  return servePages({
    // The page's own styles and ids must not reach the assistant.
    "/": `<html lang="en"><title>Shell</title><style>body { margin: 0 } button, textarea { display: none }</style>
      <span id="composer"></span><div id="assistant" style="height: 100vh"></div><script src="/shell.js"></script>`,
    "/shell.js": file("shell.js", "text/javascript; charset=utf-8"),
    "/shell.css": file("styles.css", "text/css"),
  });
}

/** Opens one tab for a file's tests, and gives the function that opens an assistant in it. */
export function screensForFile() {
  let [context, site, panel, askHost, errors] = [];
  beforeAll(async () => {
    const [browser, served] = await Promise.all([plainBrowser(), serveShell()]);
    [context, site] = [
      await browser.newContext({ viewport: { width: 360, height: 720 }, reducedMotion: "reduce" }),
      served,
    ];
    context.setDefaultTimeout(10_000);
    panel = await context.newPage();
    panel.on("pageerror", (error) => errors.push(error.message));
    await panel.exposeFunction("askHost", (method, params) => askHost(method, params));
  });
  afterAll(() => Promise.all([context.close(), site.close()]));

  /** An answer is a method's result, or a function of its params that may throw a problem. */
  return async ({ answers: own = {}, pages = [pageIn(1)], language = "en" } = {}) => {
    const [answers, calls] = [{ ...usualAnswers, ...own }, []];
    errors = [];
    onTestFinished(() => expect(errors).toEqual([]));
    const emit = (type: string, detail?: unknown) =>
      panel.evaluate(([type, detail]) => window.emit(type, detail), [type, detail]);
    let [conversation, seq] = ["", 0];
    /** Adds entries to the conversation that was last run. */
    async function show(...entries) {
      for (const entry of entries)
        await emit("conversation/entry", { conversation, entry: { seq: ++seq, at: 1, ...entry } });
    }
    await panel.goto(site.url);
    askHost = async (method, params) => {
      calls.push({ method, params });
      try {
        if (method.endsWith("/run") && !answers[method]) {
          ({ conversation } = params);
          await show({
            kind: "request",
            caller: params.text ? "agent" : "action",
            text: params.text ?? params.capability,
          });
        }
        return {
          result:
            (typeof answers[method] === "function" ? await answers[method](params) : answers[method]) ?? {},
        };
      } catch (problem) {
        return { problem };
      }
    };
    async function browse(now, active = now[0].tab, open = now.map(({ tab }) => tab)) {
      await emit("browser/pages", now);
      await emit("tabs", { active, open });
    }
    const composer = panel.locator("textarea#composer");
    async function reopen() {
      await panel.evaluate((chosen) => window.mount(chosen), language);
      await expect.poll(() => browse(pages).then(() => composer.count()), { interval: 20 }).toBe(1);
    }
    await reopen();
    return {
      panel,
      composer,
      answers,
      emit,
      show,
      browse,
      reopen,
      /** The params of each call of a method so far. */
      called: (name: string) => calls.filter(({ method }) => method === name).map(({ params }) => params),
      async send(words: string) {
        const before = seq;
        await composer.fill(words);
        await composer.press("Enter");
        await expect.poll(() => seq).toBe(before + 1);
      },
    };
  };
}
