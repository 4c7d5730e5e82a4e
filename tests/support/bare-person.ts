// Stands where the side panel would, in a bare browser, and outlives the worker and the extension.
import { PANEL_PORT } from "../../extension/common/ports";
import { until } from "./bare-browser";
import { EXTENSION_ID } from "./browser";

/** Runs in the extension's page. It allows every site and every go-ahead, but no repeat and nothing that crosses origins, and fills in no form. */
function sit(name) {
  const waiting = new Map();
  let [port, lastId] = [undefined, 0];
  function receive({ id, method, params, result, error }) {
    if (error) waiting.get(id)?.reject(new Error(`${error.message} ${error.data?.hint ?? ""}`));
    else if (!method) waiting.get(id)?.resolve(result);
    waiting.delete(id);
    if (method !== "conversation/entry") return;
    const { conversation, entry } = params;
    if (entry.step?.status === "done") shown(JSON.stringify(entry.step));
    if (!entry.question || entry.question.answer) return;
    const { sources, reasons, form } = entry.question;
    const answer = sources || form || reasons?.includes("repeat") ? "no" : "yes";
    host("question/answer", { conversation, seq: entry.seq, answer }).catch(() => {});
  }
  function connect() {
    port = chrome.runtime.connect({ name });
    port.onMessage.addListener(receive);
    port.onDisconnect.addListener(() => {
      port = undefined;
      for (const id of waiting.keys()) receive({ id, error: { message: "The worker stopped." } });
    });
  }
  globalThis.host = (method, params) =>
    new Promise((resolve, reject) => {
      if (!port) connect();
      waiting.set(++lastId, { resolve, reject });
      port.postMessage({ jsonrpc: "2.0", id: lastId, method, params });
    });
  return Boolean(chrome.runtime.id);
}

/** `onDone` gets each step at the moment that it is shown as done. With a `panel`, the person sits in that. */
export function barePerson(browser, onDone = (_step) => {}, panel = undefined) {
  let seat: Promise<unknown> | undefined;
  async function takeSeat() {
    const tab = panel ?? (await browser.open(`chrome-extension://${EXTENSION_ID}/manifest.json`, true));
    try {
      await until("the extension's page", () => tab.read(`(${sit})("${PANEL_PORT}")`), 3000);
    } catch (error) {
      await tab.close();
      throw error;
    }
    await tab.send("Runtime.addBinding", { name: "shown" });
    tab.on("Runtime.bindingCalled", ({ payload }) => onDone(JSON.parse(payload)));
    return tab;
  }

  async function host(method: string, params = {}) {
    seat ??= until("a seat", takeSeat);
    const taken = seat;
    try {
      return await (await taken).read(`host("${method}", ${JSON.stringify(params)})`);
    } catch (error) {
      const isGone = /closed|Session with given id|invalidated|not defined/.test(error.message);
      if (isGone && seat === taken) seat = undefined;
      throw error;
    }
  }

  /** Waits until the host knows the page at an address. */
  const pageAt = (url: string) =>
    until(url, async () => (await host("page/list")).find((page) => page.url === url), 180_000);
  return { host, pageAt };
}
