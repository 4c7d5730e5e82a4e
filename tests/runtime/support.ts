// Drives pages through the binding alone: no extension and no host.
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { plainBrowser } from "../support/shared-browser";
import { servePages } from "../support/site";

import { installClient } from "./client.mjs";

/** `/api?ms=300` answers after that long, and `/never` never does. */
export const backend = {
  "/api": (request, response) => {
    const wait = Number(new URL(request.url, "http://site").searchParams.get("ms"));
    setTimeout(() => response.end('"saved"'), wait);
  },
  "/never": () => {},
};

export const withRuntime = (html) => `<script src="/pling.js"></script><body>${html}`;

/** A client for one frame. Every response that it gets is kept in `heard`. */
export function clientOf(frame) {
  const heard = [];
  const ask = async (request, terms) => {
    const response = await frame.evaluate(
      ([envelope, extra]) => client.ask(envelope, extra),
      [request, terms],
    );
    heard.push(response);
    return response;
  };
  const invoke = (capability, input, terms) => ask({ method: "invoke", capability, input }, terms);
  return {
    ask,
    heard,
    invoke,
    async describe(input) {
      const { result, error } = await ask({ method: "describe", input });
      expect(error).toBeUndefined();
      return { ...result, ...result.context, ids: result.capabilities.map(({ id }) => id) };
    },
    /** Invokes what must succeed, and gives the result with its `after`. */
    async run(capability, input, terms) {
      const { result, error, after } = await invoke(capability, input, terms);
      expect(error ?? result.error).toBeUndefined();
      return { ...result.result, after };
    },
    /** Invokes what must be a business failure, and gives it. */
    async refusal(capability, input, terms) {
      const { ok, result } = await invoke(capability, input, terms);
      expect({ ok, failed: Boolean(result?.error) }).toEqual({ ok: true, failed: true });
      return result.error;
    },
  };
}

/** Gives a file's tests a window, whose tabs go from one test to the next. A page that throws fails its test. */
export function browserForFile(shared = {}) {
  const pages = { ...backend, ...shared };
  let [browser, context, site] = [];
  let count = 0;
  const spareTabs = [];
  beforeAll(async () => {
    [browser, site] = await Promise.all([plainBrowser(), servePages(pages)]);
    context = await browser.newContext({ viewport: { width: 900, height: 700 }, reducedMotion: "reduce" });
    await context.addInitScript(installClient);
  });
  afterAll(() => Promise.all([context.close(), site.close()]));

  /** A test that leaves something in its tab, such as a script for every page, asks for one of its own. */
  async function visit(url, { ownTab = false } = {}) {
    const page = (!ownTab && spareTabs.pop()) || (await context.newPage());
    const errors = [];
    const noteError = (error) => errors.push(error.message);
    page.on("pageerror", noteError);
    onTestFinished(async ({ task }) => {
      page.off("pageerror", noteError);
      if (ownTab || task.result.state === "fail") await page.close();
      else spareTabs.push(page);
      expect(errors).toEqual([]);
    });
    await page.goto(new URL(url, site.url).href);
    return { page, errors, read: (code) => page.evaluate(code), ...clientOf(page) };
  }

  /** Opens some HTML after pling.js, with a function to run as the page's own script. */
  function open(html, script = () => {}) {
    pages[`/${++count}`] = withRuntime(`${html}<script>(${script})()</script>`);
    return visit(`/${count}`);
  }
  return { open, visit, pages };
}

/** A scrolling list in markup, whose buttons note their row in `window.hits`. */
export const list = (rows, style = "") => `
  <ul data-pling-scope="list" style="height:300px;overflow:auto;margin:0;${style}"
    onclick="(window.hits ??= []).push(event.target.closest('li').dataset.plingRecord)">
    ${Array.from({ length: rows }, (_, n) => `<li style="height:50px" data-pling-record="r${n + 1}"><span data-pling-field="text">Row ${n + 1}</span><button data-pling-tool="pick">Pick</button></li>`).join("")}
  </ul>`;
