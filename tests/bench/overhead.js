// What Plingside costs when it is not being used.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { VERSION } from "../../protocol";
import { launchBareBrowser, until } from "../support/bare-browser";
import { EXTENSION_ID } from "../support/browser";
import { environment, PROGRAM, residentMB, scratchFolder } from "../support/program";
import { servePages } from "../support/site";
import { median, timed } from "./measure";

const WATCH_MS = 4500;

function frame(message) {
  const text = Buffer.from(JSON.stringify(message));
  return Buffer.concat([Buffer.from(Uint32Array.of(text.length).buffer), text]);
}

/** From starting the program, as a browser does, to its answer to the handshake. */
export async function measureHost() {
  const [folder, sizes] = [scratchFolder(), []];
  const startMs = await median(9, async () => {
    const [ms, host] = await timed(async () => {
      const host = spawn(PROGRAM, [`chrome-extension://${EXTENSION_ID}/`], { env: environment(folder.path) });
      host.stdin.write(frame({ jsonrpc: "2.0", id: 1, method: "host/hello", params: { version: VERSION } }));
      const [answer] = await once(host.stdout, "data");
      if (!answer.includes('"result"')) throw new Error(`The host answered ${answer}`);
      return host;
    });
    await sleep(500);
    sizes.push(residentMB(host.pid));
    host.stdin.end();
    await once(host, "exit");
    return ms;
  });
  folder.close();
  return { startMs, idleMB: Math.max(...sizes) };
}

/** The processor time of the content script, from the browser's trace of a page of 2,000 elements that declares nothing. */
export async function measurePlainPage() {
  const site = await servePages({
    "/": `<title>Plain</title>${"<p>Some <a href=#>words</a></p>".repeat(1000)}`,
  });
  const folder = scratchFolder();
  const browser = await launchBareBrowser(folder.path);
  try {
    const tab = await browser.open(site.url, true);
    let [events, isComplete] = [[], false];
    tab.on("Tracing.dataCollected", ({ value }) => events.push(...value));
    tab.on("Tracing.tracingComplete", () => (isComplete = true));
    const ms = await median(9, async () => {
      [events, isComplete] = [[], false];
      await tab.send("Tracing.start", { traceConfig: { includedCategories: ["devtools.timeline"] } });
      await tab.send("Page.navigate", { url: `${site.url}/?${performance.now()}` });
      await sleep(WATCH_MS);
      await tab.send("Tracing.end");
      await until("the trace", () => isComplete);
      const ours = events.filter(
        ({ name, args }) =>
          /^(EvaluateScript|FunctionCall)$/.test(name) && args.data?.url?.endsWith("content/main.js"),
      );
      if (!ours.some(({ name }) => name === "EvaluateScript"))
        throw new Error("The trace does not show the content script.");
      return ours.reduce((sum, { tdur, dur }) => sum + (tdur ?? dur), 0) / 1000;
    });
    return { ms, bytes: statSync("dist/extension/content/main.js").size };
  } finally {
    await Promise.all([browser.close(), site.close()]);
    folder.close();
  }
}
