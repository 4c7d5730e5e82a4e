import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectAccessible, heldReply } from "../panel/support";
import { tokenFor } from "../support/gateway";
import { plainBrowser } from "../support/shared-browser";
import { call, entries, forThisTest, press, send, sendAndAllow, world } from "../support/world";
import { ask, embeddingSite } from "./support";

async function visit(
  options?: Parameters<typeof embeddingSite>[0],
  device = {},
  before = (_page: Page): unknown => 0,
) {
  const site = await embeddingSite(options);
  const page = await forThisTest(
    await (await plainBrowser()).newContext({ reducedMotion: "reduce", ...device }),
  ).newPage();
  page.setDefaultTimeout(15_000);
  await before(page);
  await page.goto(site.url);
  return { ...site, page };
}

const composer = (page: Page) => page.getByRole("textbox", { name: "Message" });
const hasFocus = (locator) => locator.evaluate((element) => element.matches(":focus"));

test("it costs nothing until it is opened, works by keyboard under a strict policy, and is no part of the page", async () => {
  const fetched = [];
  const { page, model, backend, gateway } = await visit({}, {}, (page) =>
    page.on("request", (request) => fetched.push(request.url())),
  );
  await page.getByRole("button", { name: "Assistant" }).focus();
  expect([fetched.filter((url) => url.includes("shell")), backend.tokens]).toEqual([[], 0]);
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Ping it" }).waitFor();

  model.will(call("ping"), "**Pinged** <b>it</b> [o1]");
  await page.keyboard.type("Ping the warehouse\n");
  expect(await entries(page, "summary").getAttribute("data-outcome")).toBe("done");
  expect(await entries(page, "answer").innerText()).toContain("Pinged <b>it</b>");
  expect(await hasFocus(composer(page))).toBe(true);
  await expectAccessible(page);
  expect(
    await page.getByRole("button", { name: "Send" }).evaluate((one) => getComputedStyle(one).backgroundColor),
  ).toBe("rgb(122, 31, 92)");

  // Its own alert is showing now, and the control is under it.
  await send(page, "x".repeat(4001));
  await page.getByRole("alert").getByText("at most 4000 characters").waitFor();
  const { result } = await page.evaluate(
    `pling.handle({ protocol: "pling.surface/0.1", id: "1", method: "describe" })`,
  );
  expect([result.context.feedback, result.context.unavailable.map(({ id }) => id)]).toEqual([
    [],
    ["confirm"],
  ]);

  await page.keyboard.press("Escape");
  expect(await hasFocus(page.getByRole("button", { name: "Assistant" }))).toBe(true);
  expect([backend.writes, await page.evaluate("heard")]).toEqual([["ping"], []]);

  const exported = JSON.parse((await gateway.plingside("visitor", "export", "user-1")).stdout);
  expect(exported).toMatchObject({
    conversations: [{ title: "Ping the warehouse" }],
    usage: [{ tokens: 220 }],
    audit: [{ user: "user-1", capability: "ping" }],
  });
  expect((await gateway.plingside("visitor", "erase", "user-1")).stdout).toContain("erased: 1");
  await page.keyboard.press("Alt+Shift+A");
  await press(page, "History");
  await page.getByText("No conversations yet").waitFor();
  model.will("Afresh.");
  await page.evaluate(ask, "Hello");
  await expect.poll(() => entries(page, "answer").allInnerTexts()).toEqual(["Afresh."]);
  expect(await entries(page, "summary").count()).toBe(1);
  expect((await gateway.plingside("audit", "verify")).status).toBe(0);
  gateway.child.kill("SIGTERM");
  expect((await gateway.ended).status).toBe(0);
});

test("it stays usable over the page's modal dialog, and a key meant for it presses nothing there", async () => {
  const { page, model, backend } = await visit();
  await press(page, "Assistant");
  model.will(call("close_books"), call("confirm"), "Closed.");
  const outcome = await send(page, "Close the books");
  await page.locator("dialog").getByRole("button", { name: "Approve" }).waitFor();
  await page.keyboard.type(" and\n");
  expect([await composer(page).inputValue(), backend.writes]).toEqual([" and", []]);
  await page.keyboard.press("Escape");
  await press(page, "Assistant");
  await press(page, "Approve");
  expect([await outcome(), backend.writes]).toEqual(["done", ["books"]]);
  await page.locator("plingside-assistant").getByRole("button", { name: "New conversation" }).click();
});

test("a task goes on across a reload and form posts, on a device whose clock is wrong", async () => {
  const fast = (page: Page) =>
    page.addInitScript("{ const { now } = Date; Date.now = () => now() + 3_600_000; }");
  const { page, model, backend } = await visit({}, {}, fast);
  await press(page, "Assistant");
  const held = heldReply("One moment.");
  model.will(held.reply, call("sign"), call("seal"), call("ping"), "Signed, and not sealed.");
  await send(page, "Sign, seal and ping");
  await entries(page, "answer").waitFor();
  await page.reload();
  await page.getByRole("button", { name: "Stop" }).waitFor();
  held.give(call("sign"));
  expect(await entries(page, "summary").getAttribute("data-outcome")).toBe("incomplete");
  // The first call was for the document before the reload.
  const statuses = await entries(page, "step").evaluateAll((all) => all.map((one) => one.dataset.status));
  expect([statuses, backend.writes]).toEqual([
    ["failed", "done", "failed", "done"],
    ["sign", "ping"],
  ]);
  expect(await entries(page, "step").nth(2).innerText()).toContain("It is too early.");
});

test("a row that was unticked stays so across a reload, and the scroll across a dialog", async () => {
  const { page, model, backend } = await visit({}, { viewport: { width: 800, height: 500 } });
  await press(page, "Assistant");
  model.will(call("act_on_records", { capability: "ship", ids: ["o1", "o2"] }), "Shipped.");
  await send(page, "Ship the first two");
  await page.getByRole("checkbox", { name: /Order 1/ }).uncheck();
  await page.reload();
  await press(page, "Approve");
  await entries(page, "summary").waitFor();
  expect(backend.writes).toEqual(["ship o2"]);

  const top = () => page.locator(".scroller").evaluate((one) => one.scrollTop);
  await page.locator(".scroller").evaluate(
    (one) =>
      new Promise((resolve) => {
        one.addEventListener("scroll", () => one.scrollTop === 20 && resolve(0));
        one.scrollTo(0, 20);
      }),
  );
  await page.locator("#opener").click();
  await page.locator("dialog .scroller").waitFor();
  expect(await top()).toBe(20);
});

test("after another visitor has signed in, nothing of the last is shown, and nothing runs in their name", async () => {
  const { page, model, backend, gateway } = await visit();
  model.will("For the first.");
  await page.evaluate(ask, "Hello");
  backend.user = "user-2";
  await send(page, "Ping");
  await page.getByRole("alert").getByText("Somebody else has signed in").waitFor();
  expect([await entries(page, "answer").count(), await composer(page).inputValue()]).toEqual([0, "Ping"]);
  model.will(call("ping"), "For the second.");
  await page.evaluate(ask, "Ping");
  expect(JSON.parse((await gateway.plingside("audit", "export")).stdout).user).toBe("user-2");

  await composer(page).fill("A draft");
  backend.user = undefined;
  await page.evaluate("dispatchEvent(new Event('focus'))");
  await entries(page, "answer").waitFor({ state: "detached" });
  expect(await composer(page).inputValue()).toBe("");
});

test("on a phone and in Chinese, it previews bulk work and points without pressing", async () => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const { page, model, backend } = await visit({ attributes: 'lang="zh-CN"', args: ["--anonymous"] }, phone);
  model.will(
    call("act_on_records", { capability: "ship", where: [{ field: "total", op: "gt", value: 9 }] }),
    "好了。",
  );
  const outcome = page.evaluate(ask, "发货");
  await entries(page, "question")
    .getByRole("checkbox", { name: /Order 11/ })
    .uncheck();
  await expectAccessible(page);
  await entries(page, "question").locator("button.primary").tap();
  expect(await outcome).toMatchObject({ outcome: "done", answer: "好了。" });

  const pointedAt = () =>
    page.evaluate(() =>
      document
        .getAnimations()
        .filter((one) => one.effect.getTiming().iterations > 1)
        .map(({ effect }) => effect.target.dataset.post),
    );
  model.will(
    call("show_where", { capability: "ship", record: "o2" }),
    call("show_where", { capability: "confirm" }),
    "在这里。",
  );
  await page.evaluate(ask, "在哪里发货？");
  expect(await pointedAt()).toContain("ship o2");
  expect(model.results().slice(-2).join()).toMatch(/pointed out.*shows no control/s);
  await page.locator("textarea").fill("/ping");
  await page.getByRole("option").first().tap();
  await press(page, "指给我看");
  await expect.poll(pointedAt).toContain("ping");
  const underFinger = page.locator("#corner").evaluate((one) => {
    const { x, y } = one.getBoundingClientRect();
    return document.elementFromPoint(x + 4, y + 4).id;
  });
  expect(await underFinger).toBe("corner");
  expect(backend.writes).toEqual(["ship o10", "ship o12"]);
});

test("inline, it takes no focus, renews its token, stops a task, and outlives its gateway", async () => {
  const { page, model, backend, gateway, restart } = await visit({
    attributes: 'mode="inline" token-url="/token"',
    life: 2,
  });
  let sockets = 0;
  await page.getByRole("button", { name: "Ping it" }).waitFor();
  page.on("websocket", () => sockets++);
  expect(await hasFocus(composer(page))).toBe(false);
  model.will(heldReply("Thinking.").reply);
  const stopped = await send(page, "Think");
  await expect.poll(() => backend.tokens).toBeGreaterThan(3);
  await press(page, "Stop");
  expect([await stopped(), sockets]).toEqual(["stopped", 0]);

  model.will(heldReply("Again.").reply);
  const outcome = page.evaluate(ask, "Think again");
  await page.getByText("Again.", { exact: true }).waitFor();
  await gateway.close();
  await page.getByRole("alert").getByText("cannot be reached").waitFor();
  await restart();
  expect(await outcome).toMatchObject({ outcome: "failed", problem: { code: "interrupted" } });
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("it says why it cannot connect, follows a change of visitor, and outlasts its element", async () => {
  const { page, model } = await visit({ attributes: "" });
  await expect(page.evaluate(ask, "Hello")).rejects.toThrow("gave no token");
  const signIn = (name: string) =>
    page.evaluate(
      (token) => document.querySelector("plingside-assistant").setAttribute("token", token),
      tokenFor(name),
    );
  await signIn("first");
  await page.getByRole("alert").waitFor({ state: "detached" });
  model.will("For the first.");
  await page.evaluate(ask, "Hello");
  await page.evaluate(() => {
    const old = document.querySelector("plingside-assistant");
    old.replaceWith(old.cloneNode());
  });
  await entries(page, "answer").waitFor();
  await page.evaluate(() =>
    document.body.appendChild(document.querySelector("plingside-assistant").cloneNode()).remove(),
  );
  await entries(page, "answer").waitFor();
  await signIn("second");
  await entries(page, "answer").waitFor({ state: "detached" });
});

test("an outside agent operates a shared tab, whose visitor approves, until they revoke it", async () => {
  const { page, backend } = await visit();
  await press(page, "Assistant");
  await press(page, "Let another agent use this tab");
  await press(page, "Share this tab");
  const { url, headers } = JSON.parse(await page.locator("pre").innerText()).mcpServers.plingside;
  await expectAccessible(page);
  await press(page, "Close the assistant");
  const agent = forThisTest(new Client({ name: "Outside", version: "1" }));
  await agent.connect(new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  const told = async (name: string) => (await agent.callTool({ name })).content[0].text;
  expect(await told("sign")).toMatch(/^Done/);
  await told("close_books");
  const confirming = told("confirm");
  await page
    .locator("[data-client-waiting]", { hasText: "Outside" })
    .getByRole("button", { name: "Approve" })
    .click();
  expect(await confirming).toMatch(/^Done/);
  await press(page, "Show");
  await press(page, "Stop sharing");
  await page.getByRole("button", { name: "Share this tab" }).waitFor();
  await expect(told("ping")).rejects.toThrow("revoked");
  expect(backend.writes).toEqual(["sign", "books"]);
});

test("a page may have the element and the extension at once", async () => {
  const [{ url, model, backend }, own] = [await embeddingSite(), await world()];
  const page = await own.browser.open(url);
  const panel = await own.browser.openPanel(page);
  model.will(call("ship", { record: "o1" }), "One.", call("sign"), "Three.");
  own.model.will(call("ping"), "Two.");
  expect((await page.evaluate(ask, "Ship")).outcome).toBe("done");
  expect(await (await sendAndAllow(panel, "Ping"))()).toBe("done");
  expect(await (await send(page, "Sign"))()).toBe("done");
  expect(backend.writes).toEqual(["ship o1", "ping", "sign"]);
  expect(JSON.stringify(own.model.requests)).not.toContain("One.");
});
