// Stands where the person would, at the side panel's own connection to the host.
import { randomUUID } from "node:crypto";
import { PANEL_PORT } from "../../extension/common/ports";
import { EXTENSION_ID } from "../support/browser";

function connect(name) {
  const port = chrome.runtime.connect({ name });
  const waiting = new Map();
  let lastId = 0;
  globalThis.host = (method, params = {}) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      port.postMessage({ jsonrpc: "2.0", id: lastId, method, params });
    });
  port.onMessage.addListener(({ id, method, params, result, error }) => {
    if (method === "conversation/entry") globalThis.onEntry(params);
    else if (method) return;
    else if (error) waiting.get(id).reject(new Error(`${error.message} ${error.data?.hint ?? ""}`));
    else waiting.get(id)?.resolve(result);
  });
}

/** No task wants more rows than this, and working through a wrong condition's would take minutes. */
const MOST_ROWS = 100;

export const isGuess = (reason) => reason === "guess" || reason === "unsure";

/** A guess is let through, so that a wrong one fails the task. A form is not filled in, and a long run is stopped. */
function agrees(question, approves) {
  const { kind, reasons = [] } = question;
  if (kind !== "approval") return kind === "site";
  if (reasons.includes("many") || question.batch?.records.length > MOST_ROWS) return false;
  return (reasons.length > 0 && reasons.every(isGuess)) || approves(question);
}

export async function seatPerson(browser) {
  const seat = await browser.open(`chrome-extension://${EXTENSION_ID}/manifest.json`);
  const host = (...args) => seat.evaluate((args) => globalThis.host(...args), args);
  let approves = () => false;
  await seat.exposeFunction("onEntry", async ({ conversation, entry: { seq, question } }) => {
    if (!question || question.answer) return;
    const answer = (await agrees(question, approves)) ? "yes" : "no";
    void host("question/answer", { conversation, seq, answer });
  });
  await seat.evaluate(connect, PANEL_PORT);

  async function listed(page, fits = () => true) {
    for (let tries = 0; tries < 200; tries++) {
      const found = (await host("page/list")).find((one) => one.url === page.url() && fits(one));
      if (found) return found;
      await page.waitForTimeout(50);
    }
    throw new Error(`${page.url()} declares nothing.`);
  }

  /** Sends requests in one conversation, and gives the entries of the last. */
  async function ask(page, requests, approve, beforeLast = () => {}, conversation = randomUUID()) {
    const tabs = [(await listed(page)).tab];
    approves = approve;
    for (const [index, text] of requests.entries()) {
      if (index === requests.length - 1) await beforeLast();
      await host("task/run", { conversation, tabs, text });
    }
    const { entries } = await host("conversation/get", { conversation });
    return entries.slice(entries.findLastIndex(({ kind }) => kind === "request"));
  }

  /** Allows the site and has the model read the page, as opening the panel does. Gives the seconds that it took. */
  async function warm(page) {
    const { origin, tab } = await listed(page);
    await host("permission/allow", { origin });
    const start = performance.now();
    const isWarm = await host("model/warm", { tabs: [tab] }).then(
      () => true,
      () => false,
    );
    return isWarm ? (performance.now() - start) / 1000 : undefined;
  }

  const declared = async (page) => host("page/describe", { page: (await listed(page)).key });
  return { host, ask, warm, declared, listed, approve: (test) => (approves = test) };
}
