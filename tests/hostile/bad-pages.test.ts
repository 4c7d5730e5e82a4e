// Pages that break the binding on purpose. Each is refused or bounded, and a good tab beside it keeps working.
import { afterEach, beforeAll, expect, test } from "vitest";
import { PANEL_PORT, ROLL_CALL } from "../../extension/common/ports";
import { barePage } from "../support/bare-page";
import { rigForFile } from "../support/rig";
import { servePages } from "../support/site";
import { call, site } from "../support/world";
import { resultsIn } from "./support";

const rig = rigForFile();
const open = async (change, more = "") => rig.open(`${await site({ "/": barePage(change) + more })}/`);
let good: Awaited<ReturnType<typeof open>>;

const expectGoodTabToWork = async () => expect((await rig.run(good)).outcome).toBe("done");

beforeAll(async () => {
  rig.reply = (request) => (resultsIn(request).length === 0 ? call("count_up", { by: 1 }) : "Done.");
  const goodSite = await servePages({ "/": barePage() });
  good = await rig.browser.open(`${goodSite.url}/`);
  return goodSite.close;
});

afterEach(() => expect(rig.browser.hosts()).toHaveLength(1));

test("a flood of announcements, changes and titles reaches the panel as a trickle", async () => {
  const page = await open();
  const worker = await rig.browser.worker();
  const seat = rig.browser.context.pages().find((one) => one.url().endsWith("manifest.json"));
  await seat.evaluate((name) => {
    window.lists = [];
    chrome.runtime.connect({ name }).onMessage.addListener(({ method, params }) => {
      if (method === "browser/pages") lists.push(params.at(-1)?.announcement.app);
    });
  }, PANEL_PORT);
  await worker.evaluate(() => {
    self.heard = 0;
    chrome.runtime.onConnect.addListener((port) => port.onMessage.addListener(() => self.heard++));
  });
  await page.reload();
  await page.evaluate(() => {
    for (let n = 0; n <= 5000; n++) {
      emit("withdraw", {});
      emit("announce", { protocol, app: `flood ${n}` });
      emit("changed", {});
      emit("response", { response: { id: String(n) } });
      if (n % 10 === 0) document.title = n;
    }
  });
  await expectGoodTabToWork();
  await expect.poll(() => seat.evaluate("lists.at(-1)")).toBe("flood 5000");
  expect(await seat.evaluate("lists.length")).toBeLessThan(200);
  expect(await worker.evaluate("heard")).toBeLessThan(200);
});

test("many runtimes at a huge address do not overfill the host", async () => {
  const many = `for (let n = 0; n < 100; n++) emit("announce", { protocol, instance: "i" + n });`;
  const url = await site({ "/": barePage(many) });
  const page = await rig.open(`${url}/#${"x".repeat(100_000)}`);
  await page.evaluate((url) => {
    for (let n = 0; n < 4; n++)
      document.body.appendChild(document.createElement("iframe")).src = `${url}/?${n}${location.hash}`;
  }, url);
  const listed = async () => (await rig.person.host("page/list")).filter(({ origin }) => origin === url);
  await expect.poll(async () => (await listed()).length).toBe(16);
  expect(JSON.stringify(await listed()).length).toBeLessThan(100_000);
  await expectGoodTabToWork();
});

test("a page that never answers is given up once, while another tab works", async () => {
  const silent = `page.describe = () => new Promise(() => {});
    for (const instance of "abc") emit("announce", { protocol, instance });`;
  const page = await open(silent);
  const waiting = rig.run(page);
  await expect.poll(() => page.evaluate("page.requests.length")).toBe(1);
  await expectGoodTabToWork();
  expect((await waiting).problem.code).toBe("page_timeout");
  expect(await page.evaluate("page.requests.length")).toBe(1);
});

test("only the first answer counts, and only from the document and the runtime that were asked", async () => {
  const forger = await open();
  const page = await open(`page.announcement.instance = "own";
    page.invoke = ({ id }) => new Promise((answer) => Object.assign(window, { id, answer }));`);
  const running = rig.run(page);
  const id = await (await page.waitForFunction("window.id")).jsonValue();
  const respond = ([instance, id, result]) =>
    emit("response", { instance, response: { id, ok: true, result } });
  await forger.evaluate(respond, ["own", id, "from another tab"]);
  await page.evaluate(respond, ["other", id, "from another runtime"]);
  await page.evaluate(respond, ["own", "guess", "to another request"]);
  await page.evaluate(respond, ["own", id, "first"]);
  await page.evaluate("answer('second')");
  expect((await running).steps).toMatchObject([{ status: "done", data: "first" }]);
  expect(await page.evaluate("page.invokes.length")).toBe(1);
});

test("a page cannot claim another origin, and a sandboxed frame has none", async () => {
  const claimed = new URL(good.url()).origin;
  await expectGoodTabToWork();
  const claims = JSON.stringify({ origin: claimed, url: good.url(), tab: 1, top: false, key: "k" });
  const url = await site({
    "/": `<iframe sandbox="allow-scripts" src="/frame"></iframe>${barePage(`Object.assign(page.announcement, ${claims})`)}`,
    "/frame": barePage(),
  });
  await rig.open(`${url}/`);
  await expect
    .poll(() => rig.person.host("page/list"))
    .toMatchObject([{ origin: claimed }, { origin: url, url: `${url}/`, top: true }]);
  const [, { key }] = await rig.person.host("page/list");
  await expect(rig.person.host("page/describe", { page: key })).rejects.toThrow(`not allowed on ${url}`);
});

const times = (count, each) => `Array.from({ length: ${count} }, (_, n) => (${each}))`;

test("a snapshot of over 1 MiB, or one that is nested deep, is refused by name", async () => {
  const page = await open(`page.count = "x".repeat(2 ** 20)`);
  const asked = rig.model.requests.length;
  expect((await rig.run(page)).problem.message).toMatch("larger than 1 MiB");
  await page.evaluate(`void (page.count = ${"[".repeat(100)}${"]".repeat(100)})`);
  expect((await rig.run(page)).problem.message).toMatch("nested more than 64 deep");
  expect(rig.model.requests).toHaveLength(asked);
  await expectGoodTabToWork();
});

test("a huge answer to an action leaves it unknown", async () => {
  const { steps } = await rig.run(await open(`page.invoke = () => "x".repeat(2 ** 20)`));
  expect(steps).toMatchObject([{ status: "unknown", message: expect.stringContaining("larger than 1 MiB") }]);
});

test("lists and texts that fill a response are cut before they are stored or sent to the model", async () => {
  const page = await open(`const long = "\\ud800\\0" + "x".repeat(100000), ids = ${times(25000, `"r" + n`)};
    page.capabilities[0].description = long;
    page.describe = () => ({ capabilities: page.capabilities,
      context: { records: ids.map((id) => ({ id })), recordIds: ids.toReversed(), state: { long } } });
    page.invoke = () => ({ result: { ok: true, changed: { state: Array(20000).fill("long"), feedback: [{ message: long }],
      records: { added: ids } } } });`);
  const { steps, outcome } = await rig.run(page);
  expect([outcome, steps[0].changes.length, steps[0].changesOmitted]).toEqual(["done", 20, 44_981]);
  expect(JSON.stringify(steps).length).toBeLessThan(100_000);
  expect(JSON.stringify(rig.model.requests.at(-1)).length).toBeLessThan(20_000);
});

test("a document that is called on as it leaves for the back/forward cache does not stay listed", async () => {
  const calling = await (await rig.browser.worker()).evaluateHandle((message) => {
    const call = async () => {
      for (const { id } of await chrome.tabs.query({})) chrome.tabs.sendMessage(id, message).catch(() => {});
    };
    return setInterval(call, 8);
  }, ROLL_CALL);
  for (let n = 0; n < 6; n++) await good.goto(new URL(`/?${n}`, good.url()).href);
  await calling.evaluate((timer) => clearInterval(timer));
  await expect.poll(() => rig.person.host("page/list")).toMatchObject([{ url: good.url() }]);
});
