// What holds on an attached page, asked through the binding so that the host's own checks hide nothing.
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { seatPerson } from "../eval/person";
import { installClient } from "../runtime/client.mjs";
import { backend, clientOf } from "../runtime/support";
import { scratchFolder } from "../support/program";
import { borrowBrowser } from "../support/shared-browser";
import { servePages } from "../support/site";
import { appPage, script } from "./support";

const YES = { approved: true };
const folder = scratchFolder();
let [browser, site, page, client, host] = [];

function declareMore() {
  const ran = Object.assign(window, { ran: [] }).ran;
  const text = (name) => ({ type: "object", properties: { [name]: { type: "string" } }, required: [name] });
  const action = (id, descriptor, binding) =>
    standIn.action(
      { id, description: id, ...descriptor },
      { run: async (input) => void ran.push({ id, ...input }), ...binding },
    );
  const marked = (value, mode) => ({ [Symbol.for("pling.sensitive")]: true, value, mode });
  standIn.state("ran", () => ran.length);
  action(
    "count",
    { kind: "read" },
    { run: async () => ({ pin: marked("4921", "hidden"), owner: "t5@owners.example" }) },
  );
  action("export", { kind: "read", confirm: true });
  action("odd", {
    kind: "harmless",
    summary: "Rare",
    playbook: ["Ask t5@owners.example"],
    successHint: "It is even",
  });
  action("invite", { params: text("to") });
  action(
    "bounce",
    { params: text("to") },
    { run: ({ to }) => Promise.reject(new Error(`No mailbox ${to}`)) },
  );
  action("purge", { modelVisible: false });
  action("save", {}, { run: async () => void fetch("/api?ms=200").then(() => ran.push("saved")) });
  action("send", {}, { expect: { desc: "it is sent", check: () => window.sent, timeout: 100 } });
  action(
    "pay",
    { handoff: { reason: "Card" } },
    { handoff: { reason: "Card", expect: { check: () => window.paid } } },
  );
  action("sign", { handoff: { reason: "Pen" } }, { handoff: { reason: "Pen" } });
  action("stamp", { handoff: true }, { handoff: true, expect: { check: () => false, timeout: 50 } });
  action("pling_resume_flow", { params: text("runId") });
  const typed = { n: { type: "number" }, on: { type: "boolean" }, text: { type: "string" } };
  action("set", { params: { properties: typed } });
  action("edit", {}, { run: async () => document.body.appendChild(document.createElement("dialog")).show() });
  const flow = (id, steps, params) => action(id, { kind: "read", params }, { run: undefined, steps });
  const invite = { action: "invite", args: ({ id }) => ({ to: id }) };
  flow(
    "finish",
    [{ action: "toggle@{{id}}" }, { action: "tip", optional: true }, invite, { action: "remove@{{id}}" }],
    text("id"),
  );
  flow("wipe", [{ action: "invite", args: { to: "all" } }, { action: "purge" }]);
  flow("any", [{ action: "{{name}}" }], text("name"));
  const slots = { n: "{{a.b}}", on: "{{on}}", text: "{{n}}" };
  const later = { action: "invite", args: { to: "{{cc}}" }, optional: true };
  flow("convert", [{ action: "export" }, { action: "set", args: slots }, later], {
    properties: { "a.b": { type: "string" }, on: { type: "string" }, n: { type: "number" } },
  });
  flow("countersign", [{ action: "export" }, { action: "sign" }]);
  action("arm", {}, { run: async () => void action("fire", { kind: "danger" }) });
  flow("escalate", [{ action: "arm" }, { action: "fire" }]);
}

beforeAll(async () => {
  site = await servePages({
    ...backend,
    "/": appPage(),
    "/app.js": await script("tests/pages/stand-in/vue3.js"),
  });
  browser = await borrowBrowser(folder.path, {});
  ({ host } = await seatPerson(browser));
  await host("permission/setAttach", { origin: site.url, attach: true });
  page = await browser.open("about:blank");
  await page.addInitScript(installClient);
});

beforeEach(async () => {
  await page.goto(site.url);
  await page.evaluate(declareMore);
  client = clientOf(page);
});

afterAll(async () => {
  await Promise.all([browser.close(), site.close()]);
  folder.close();
});

const ran = () => page.evaluate("ran");
const card = () => page.locator("plingside-prompt");
const codeOf = async (...call) => (await client.refusal(...call)).code;

test("rows fold, records page, and every write asks", async () => {
  const { capabilities, records, recordsTotal, unavailable } = await client.describe();
  expect(Object.fromEntries(capabilities.map((one) => [one.id, one]))).toMatchObject({
    toggle: {
      description: "Complete or reopen {record}",
      effect: "write",
      approval: "ask",
      record: { total: 40, offscreen: 34 },
    },
    remove: { effect: "destructive", approval: "always", record: { total: 38 } },
    count: { effect: "read", approval: "none" },
    export: { effect: "read", approval: "ask" },
    odd: {
      effect: "destructive",
      summary: "Rare",
      playbook: [expect.stringMatching(/^Ask \{\{p:/)],
      successHint: "It is even",
    },
    finish: { effect: "destructive", approval: "always" },
    pay: { handoff: { reason: "Card" } },
    stamp: { handoff: { reason: "stamp" } },
    countersign: { handoff: { reason: "Pen" } },
  });
  expect([records.length, recordsTotal, unavailable[0].id]).toEqual([30, 40, "remove@t2"]);
  expect((await client.describe({ offset: 38 })).records.map(({ id }) => id)).toEqual(["t39", "t40"]);
  expect((await client.ask({ method: "describe", input: { record: "t41" } })).error.code).toBe(
    "INVALID_REQUEST",
  );
});

test("nothing runs that is unlisted, unapproved, unavailable, invalid, late or replayed", async () => {
  expect((await client.describe()).ids).not.toContain("purge");
  expect((await client.invoke("pling_resume_flow", { runId: "1" }, YES)).error.code).toBe(
    "CAPABILITY_NOT_EXPOSED",
  );
  expect((await client.invoke("purge", {}, YES)).error.code).toBe("CAPABILITY_NOT_EXPOSED");
  expect((await client.invoke("toggle", { record: "t41" }, YES)).error.code).toBe("INVALID_REQUEST");
  expect(await codeOf("invite", { to: "a" })).toBe("PERMISSION_DENIED");
  expect(await codeOf("export")).toBe("PERMISSION_DENIED");
  expect(await codeOf("invite", { to: "a" }, { ...YES, expiresAt: 1 })).toBe("PERMISSION_DENIED");
  expect(await codeOf("invite", { to: 1 }, YES)).toBe("INVALID_ARGS");
  expect(await codeOf("invite", { to: "a", force: true }, YES)).toBe("INVALID_ARGS");
  expect(await client.refusal("remove", { record: "t3" }, YES)).toEqual({
    code: "ACTION_UNAVAILABLE",
    message: "The button is disabled.",
  });
  expect(await ran()).toEqual([]);
  const once = () => client.ask({ id: "same", method: "invoke", capability: "export" }, YES);
  await once();
  expect((await once()).error.code).toBe("REPLAY_DETECTED");
  expect(await ran()).toHaveLength(1);
});

test("a row that is disabled by the scroll to it is not pressed", async () => {
  await page.evaluate(() => {
    document.querySelector("ul").onscroll = () =>
      document.querySelector("li:last-child button").toggleAttribute("disabled", true);
  });
  expect(await codeOf("toggle", { record: "t40" }, YES)).toBe("ACTION_UNAVAILABLE");
});

test("a token reaches the page as its value, and no value comes back", async () => {
  const { owner } = (await client.describe({ record: "t5" })).records[0].fields;
  await client.run("invite", { to: owner }, YES);
  expect(await ran()).toEqual([{ id: "invite", to: "t5@owners.example" }]);
  expect((await client.refusal("bounce", { to: owner }, YES)).message).toBe(`No mailbox ${owner}`);
  expect((await client.run("count")).data).toEqual({ pin: "[hidden]", owner });
  expect(await codeOf("invite", { to: "{{p:madeup0}}" }, YES)).toBe("INVALID_ARGS");
  expect(JSON.stringify(client.heard)).not.toMatch(/owners\.example|4921/);
});

test("the answer waits for requests and for expect, and a dialog removes no record", async () => {
  expect((await client.run("save", {}, YES)).after.state).toEqual({ ran: 1 });
  expect(await codeOf("send", {}, YES)).toBe("EXPECTATION_FAILED");
  await page.evaluate("window.sent = true");
  expect((await client.run("send", {}, YES)).expect).toEqual({ description: "it is sent", met: true });
  expect((await client.run("edit", {}, YES)).changed.records).toBeUndefined();
});

test("a handoff is never run, waits for the person, and can be cancelled", async () => {
  const first = client.ask({ id: "first", method: "invoke", capability: "pay" }, YES);
  await client.describe();
  await page.evaluate(() =>
    client.send("cancel", { instance: client.announcements[0].instance, id: "first" }),
  );
  expect((await first).result.error.code).toBe("HANDOFF_CANCELLED");
  const second = client.run("pay", {}, YES);
  await card().waitFor();
  await page.evaluate("window.paid = true");
  expect(await second).toMatchObject({ ok: true });
  expect(await card().count()).toBe(0);
  expect(await ran()).toEqual([]);
});

test("the person ends a handoff on a card in the page, which a script cannot press", async () => {
  // The page keeps the closed roots, and has a modal dialog open.
  await page.evaluate(() => {
    const { attachShadow } = Element.prototype;
    Element.prototype.attachShadow = function (options) {
      window.root = attachShadow.call(this, options);
      return root;
    };
    document.body.appendChild(document.createElement("dialog")).showModal();
  });
  async function answer(capability, name) {
    const response = client.invoke(capability, {}, YES);
    await card().waitFor();
    const { x, y } = await page.evaluate((text) => {
      const buttons = [...root.querySelectorAll("button")];
      for (const button of buttons) button.click();
      return buttons
        .find((button) => button.textContent === text)
        .getBoundingClientRect()
        .toJSON();
    }, name);
    await page.mouse.click(x + 5, y + 5);
    return (await response).result;
  }
  expect((await answer("sign", "Cancel")).error.code).toBe("HANDOFF_CANCELLED");
  expect((await answer("sign", "I've finished")).result.ok).toBe(true);
  expect((await answer("stamp", "I've finished")).error.code).toBe("HANDOFF_FAILED");
  expect(await ran()).toEqual([]);
});

test("a flow's slots take the types of its steps, and one with no value stops it before it begins", async () => {
  expect(await codeOf("convert", { "a.b": "3", on: "true" }, YES)).toBe("INVALID_PARAMS");
  expect(await codeOf("convert", { "a.b": "", on: "true", n: 7 }, YES)).toBe("INVALID_PARAMS");
  expect(await ran()).toEqual([]);
  await client.run("convert", { "a.b": "3", on: "false", n: 7 }, YES);
  expect(await ran()).toEqual([{ id: "export" }, { id: "set", n: 3, on: false, text: "7" }]);
});

test("a second instance, under a root of React 16, is a page of its own until the site opts out", async () => {
  const ask = (instance, request) =>
    page.evaluate(
      (detail) =>
        new Promise((resolve) => {
          document.addEventListener("pling:response", (event) => resolve(JSON.parse(event.detail).response));
          document.dispatchEvent(new CustomEvent("pling:request", { detail: JSON.stringify(detail) }));
        }),
      { instance, request: { protocol: "pling.surface/0.1", id: `${Math.random()}`, ...request } },
    );
  await client.describe();
  await page.evaluate(() => {
    const pling = createStandIn();
    pling.action({ id: "chat", description: "Chat" }, { run() {} });
    const _internalRoot = { current: { child: { memoizedProps: { pling } } } };
    document.body.prepend(
      Object.assign(document.createElement("div"), { _reactRootContainer: { _internalRoot } }),
    );
  });
  const idsOf = async (instance) =>
    (await ask(instance, { method: "describe" })).result.capabilities.map(({ id }) => id);
  expect(await idsOf("plingside-attached")).toContain("toggle");
  expect(await idsOf("plingside-attached-2")).toEqual(["chat"]);
  const attached = async () => (await host("page/list", {})).map((one) => one.attached);
  await expect.poll(attached).toEqual([true, true]);
  await page.evaluate(() => {
    document.head.insertAdjacentHTML("beforeend", '<meta name="pling-attach" content="off">');
    void client.ask({ method: "describe" });
  });
  await expect.poll(attached).toEqual([]);
});

test("a flow takes its steps, and none that is hidden or riskier than was approved", async () => {
  expect((await client.run("finish", { id: "t30" }, YES)).changed.records.removed).toEqual(["t30"]);
  expect(await codeOf("wipe", {}, YES)).toBe("ACTION_UNAVAILABLE");
  expect(await codeOf("any", { name: "purge" }, YES)).toBe("STEP_FAILED");
  expect((await client.refusal("any", { name: "any" }, YES)).code).toBe("STEP_FAILED");
  expect((await client.refusal("escalate", {}, YES)).message).toMatch(/more risk than was approved/);
  expect(await ran()).toEqual([{ id: "invite", to: "t30" }]);
});

test("a page that opts out later is left", async () => {
  await client.describe();
  // In one turn: once the content script has seen the tag, it detaches, and nobody is left to answer.
  const { error } = await page.evaluate((terms) => {
    document.head.insertAdjacentHTML("beforeend", '<meta name="pling-attach" content="off">');
    return client.ask({ method: "invoke", capability: "export" }, terms);
  }, YES);
  expect(error.code).toBe("CAPABILITY_NOT_EXPOSED");
  expect(await ran()).toEqual([]);
});
