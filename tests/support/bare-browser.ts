// Chromium over the bare DevTools protocol. Playwright keeps every tab visible, and does work of its own in each.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { browserPath, CHEAP_DRAWING, hostsIn, registerHostIn, UNUSED_FEATURES } from "./browser";
import { environment } from "./program";

/** Tries until `attempt` gives something, and fails with its last error after a time. */
export async function until(what: string, attempt, ms = 30_000) {
  let cause = "";
  const start = Date.now();
  // Asking often would take the processor from what is awaited.
  for (; Date.now() < start + ms; await sleep(Math.min(20 + (Date.now() - start) / 5, 200))) {
    try {
      const found = await attempt();
      if (found) return found;
    } catch (error) {
      cause = error.message;
    }
  }
  throw new Error(`Waited in vain for ${what}. ${cause}`);
}

function connect(child) {
  const [waiting, listeners] = [new Map(), new Set()];
  let [unread, lastId] = ["", 0];
  function receive({ id, result, error, method, params, sessionId }) {
    if (error) waiting.get(id)?.reject(new Error(error.message));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
    if (method) for (const listener of listeners) listener(method, params, sessionId);
    if (method !== "Target.detachedFromTarget") return;
    for (const [id, call] of waiting) {
      if (call.sessionId === params.sessionId) receive({ id, error: { message: "The tab has closed." } });
    }
  }
  child.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const message of messages) receive(JSON.parse(message));
  });
  const send = (method, params = {}, sessionId = undefined) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject, sessionId });
      child.stdio[3].write(`${JSON.stringify({ id: lastId, method, params, sessionId })}\0`);
    });
  return { send, listeners };
}

export async function launchBareBrowser(
  folder: string,
  { env = {}, home = join(folder, "home"), extension = true, args = [] } = {},
) {
  const profile = join(folder, "profile");
  registerHostIn(profile);
  const flags = `--headless --no-sandbox --no-first-run --disable-background-networking --disable-component-update
    --disable-dev-shm-usage --remote-debugging-pipe --enable-unsafe-extension-debugging --window-size=1280,860
    --disable-features=${UNUSED_FEATURES}`;
  const child = spawn(
    browserPath(),
    [...flags.split(/\s+/), ...CHEAP_DRAWING, ...args, `--user-data-dir=${profile}`, "about:blank"],
    {
      stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
      env: environment(home, env),
    },
  );
  const { send, listeners } = connect(child);

  async function attach(targetId: string) {
    const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
    return {
      targetId,
      send: (method, params) => send(method, params, sessionId),
      on: (event, handle) =>
        listeners.add((method, params, from) => method === event && from === sessionId && handle(params)),
      async read(expression: string) {
        const options = { expression, awaitPromise: true, returnByValue: true };
        const { result, exceptionDetails } = await send("Runtime.evaluate", options, sessionId);
        if (exceptionDetails) throw new Error(result.description ?? exceptionDetails.text);
        return result.value;
      },
      close: () => send("Target.closeTarget", { targetId }),
    };
  }

  /** Opens a tab in front of the others, or in a window of its own, where it stays visible. */
  async function open(url: string, newWindow = false) {
    return attach((await send("Target.createTarget", { url, newWindow })).targetId);
  }

  /** Loads the extension, or reloads it. */
  const loadExtension = () => send("Extensions.loadUnpacked", { path: resolve("dist/extension") });
  if (extension) await loadExtension();
  return {
    send,
    attach,
    open,
    loadExtension,
    home,
    hosts: () => hostsIn(home),
    async close() {
      send("Browser.close").catch(() => {});
      await once(child, "exit");
    },
  };
}
