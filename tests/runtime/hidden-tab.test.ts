// Playwright keeps every tab visible, so this drives Chromium over the bare DevTools protocol.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { browserPath } from "../support/browser";
import { scratchFolder } from "../support/program";
import { forThisTest, site } from "../support/world";
import { installClient } from "./client.mjs";
import { backend, list, withRuntime } from "./support";

function launch() {
  const profile = forThisTest(scratchFolder()).path;
  const flags = ["--headless", "--no-sandbox", "--disable-background-networking", "--remote-debugging-pipe"];
  const browser = spawn(browserPath(), [...flags, `--user-data-dir=${profile}`], {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  const waiting = [];
  let unread = "";
  browser.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const { id, result } of messages.map((message) => JSON.parse(message))) waiting[id - 1]?.(result);
  });
  const send = (method, params, sessionId) =>
    new Promise((resolve) => {
      browser.stdio[3].write(`${JSON.stringify({ id: waiting.push(resolve), method, params, sessionId })}\0`);
    });
  onTestFinished(async () => {
    send("Browser.close");
    await once(browser, "exit");
  });
  return send;
}

test("reveals, acts and settles in a hidden tab, where no frame ever comes", async () => {
  const html = `${list(40, "scroll-behavior:smooth")}<p id="out" data-pling-state="out"></p>
    <button data-pling-tool="save" onclick="requestAnimationFrame(() => window.framed = true);
      setTimeout(() => fetch('/api?ms=300').then(() => out.append('saved')), 200)">Save</button>`;
  const url = await site({ ...backend, "/": `<script>(${installClient})()</script>${withRuntime(html)}` });
  const send = launch();
  const { targetId } = await send("Target.createTarget", { url });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  const read = async (expression) =>
    (await send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true }, sessionId))
      ?.result.value;
  const invoke = (capability, input) =>
    read(`client.ask(${JSON.stringify({ method: "invoke", capability, input })})`);
  await expect.poll(() => read("window.client?.announcements.length")).toBe(1);
  await send("Target.activateTarget", await send("Target.createTarget", { url: "about:blank" }));
  await expect.poll(() => read("document.visibilityState")).toBe("hidden");

  await invoke("pick", { record: "r40" });
  expect(await read("hits")).toEqual(["r40"]);
  expect((await invoke("pling_scroll_list", { direction: "prev" })).result.result.changed.scrolled).toEqual([
    "list",
  ]);
  const { result, after } = await invoke("save");
  expect([after.state, result.result.unsettled]).toEqual([{ out: "saved" }, undefined]);
  expect(await read("[document.hidden, Boolean(window.framed)]")).toEqual([true, false]);
});
