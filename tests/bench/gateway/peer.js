// The in-page assistant beside page-agent: the same page, browser and task, and a scripted model on loopback.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { build } from "esbuild";
import { launchPlainBrowser } from "../../support/browser";
import { startGateway } from "../../support/gateway";
import { call, serveModel } from "../../support/model";
import { scratchFolder } from "../../support/program";
import { gzipped, inPageSizes } from "../../support/script-sizes";
import { serve, serveExamples } from "../../support/site";
import { median, TOOLS, think, tokensOf } from "../measure";

const RUNS = { 24: 11, 240: 3, 2400: 5 };
/** As installed, the peer outlines every control of a long page, and its memory grows for as long as that takes. */
export const LONGEST_TASK_S = 120;
class TooSlow extends Error {}
const REQUEST = "Complete the last to-do";

/** It clicks the last checkbox that it is shown. */
async function servePeersModel(note) {
  return serve(async (request, response) => {
    const headers = {
      "access-control-allow-origin": "*",
      "access-control-allow-headers": "*",
      "content-type": "application/json",
    };
    if (request.method !== "POST") return response.writeHead(204, headers).end();
    const body = await json(request);
    const shown = body.messages.at(-1).content;
    const [, index] = [...shown.matchAll(/\[(\d+)\]<input[^\n]*checkbox/g)].at(-1);
    const action = (await note(body))
      ? { click_element_by_index: { index: Number(index) } }
      : { done: { text: "Done.", success: true } };
    const called = { name: body.tools[0].function.name, arguments: JSON.stringify({ action }) };
    const message = { role: "assistant", tool_calls: [{ id: "call", type: "function", function: called }] };
    return response
      .writeHead(200, headers)
      .end(JSON.stringify({ choices: [{ message, finish_reason: "tool_calls" }], usage: {} }));
  });
}

export async function measureBesidePeer() {
  let [requests, times] = [[], []];
  /** Gives whether this is the task's first request. */
  async function note(body) {
    const isFirst = requests.push(body) === 1;
    if (isFirst) await think();
    times.push(performance.now());
    return isFirst;
  }
  const [folder, examples, browser] = [scratchFolder(), await serveExamples(), await launchPlainBrowser()];
  const [model, peersModel] = [await serveModel(), await servePeersModel(note)];
  const limits = ["--anonymous", "--anonymous-requests-per-minute", "1000"];
  const gateway = await startGateway(folder.path, ["--origin", examples.url, ...limits], model.env);
  const stdin = {
    contents: `import { PageAgent } from "page-agent"; window.PageAgent = PageAgent;`,
    resolveDir: TOOLS,
  };
  const [{ text: peersScript }] = (
    await build({ stdin, bundle: true, minify: true, charset: "utf8", write: false, logLevel: "error" })
  ).outputFiles;

  async function ours(page, rows) {
    await page.addScriptTag({ type: "module", url: `${gateway.url}/assistant.js` });
    model.will(
      (body) => note(body).then(() => call("toggle", { record: `t${rows}` })),
      (body) => note(body).then(() => "Done."),
    );
    await page.evaluate(
      (text) => document.body.appendChild(document.createElement("plingside-assistant")).ask(text),
      REQUEST,
    );
  }
  const peers = (tuning) => async (page) => {
    await page.addScriptTag({ content: peersScript });
    const config = {
      model: "scripted",
      baseURL: peersModel.url,
      apiKey: "none",
      language: "en-US",
      ...tuning,
    };
    await page.evaluate(
      ([config, text]) => new PageAgent(config).execute(text).then(() => {}),
      [config, REQUEST],
    );
  };

  async function timeStep(run, rows) {
    const page = await browser.newPage({ bypassCSP: true, viewport: { width: 1280, height: 860 } });
    try {
      await page.goto(`${examples.url}/todo/?rows=${rows}`);
      // Both start with the row in view, which the peer needs and we do not.
      const box = page.locator(`[data-pling-record=t${rows}] input`);
      await box.scrollIntoViewIfNeeded();
      [requests, times] = [[], []];
      const late = sleep(LONGEST_TASK_S * 1000, true, { ref: false });
      if (await Promise.race([run(page, rows), late])) throw new TooSlow();
      assert.ok(await box.isChecked());
      return times[1] - times[0];
    } finally {
      await page.context().close();
    }
  }

  /** A figure is absent if the task did not get that far in time. */
  async function measure(run, rows) {
    const ms = await median(RUNS[rows], () => timeStep(run, rows)).catch((error) => {
      if (!(error instanceof TooSlow)) throw error;
    });
    return { ms, tokens: requests[0] && tokensOf(requests[0]).length };
  }

  try {
    const results = {};
    const tuned = peers({ stepDelay: 0, viewportExpansion: 0, enableMask: false });
    for (const [name, run] of Object.entries({ ours, tuned, peer: peers({}) })) {
      results[name] = {};
      for (const rows of Object.keys(RUNS)) results[name][rows] = await measure(run, rows);
    }
    const { version } = JSON.parse(readFileSync(`${TOOLS}/page-agent/package.json`, "utf8"));
    return { ...results, version, sizes: { ...inPageSizes(), peer: gzipped(peersScript) } };
  } finally {
    await Promise.all([
      browser.close(),
      gateway.close(),
      model.close(),
      peersModel.close(),
      examples.close(),
    ]);
    folder.close();
  }
}
