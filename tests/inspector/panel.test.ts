import { expect, test } from "vitest";
import { appPage, connectSwitch, script, WEBMCP } from "../pages/support";
import { downloaded, expectAccessible, reads } from "../panel/support";
import { barePage } from "../support/bare-page";
import { call, examples, press, send, sendAndAllow, sidePanel, site, world } from "../support/world";
import { openDevTools } from "./devtools";
import { rows } from "./faulty-pages";
import { line, lines, namesOf, openInspector } from "./support";

async function inspecting(url: string) {
  const made = await world();
  const page = await made.browser.open(url);
  return { ...made, page, ...(await openInspector(made.browser, page)) };
}

const ids = (from: number, to: number) => Array.from({ length: to - from + 1 }, (_, i) => `t${from + i}`);

test("in DevTools, scrolling by hand changes the rows in view, and every id stays", async () => {
  const { browser } = await world({ model: false, args: ["--window-size=1500,1500"] });
  const page = await browser.open(`${await examples()}/todo/`);
  const { inspector } = await openDevTools(browser, page);
  await press(inspector, "Allow this site");
  const inView = () => namesOf(lines(inspector, "record").filter({ hasText: /in view$/ }));
  await expect.poll(inView).toEqual(ids(1, 6));
  await reads(line(inspector, "toggle"), "24 rows, 18 out of view");
  await reads(line(inspector, "task_list"), "18 of 72 actions visible");

  await page.locator(".tasks").hover();
  await page.mouse.wheel(0, 2000);
  await expect.poll(inView).toEqual(ids(19, 24));
  expect(await namesOf(lines(inspector, "record"))).toEqual(ids(1, 24));
  await line(inspector, "toggle").dblclick();
  await reads(line(inspector, "toggle"), "24 rows, 18 out of view");
  await reads(line(inspector, "toggle@t1"), "out of view");
  await reads(line(inspector, "toggle@t24"), "in view");
});

test("a call from the form passes the gate, and shows in the timeline, the comparison and a trace", async () => {
  const { page, inspector } = await inspecting(`${await examples()}/todo/`);
  await line(inspector, "remove").waitFor();
  await expectAccessible(inspector);
  await press(inspector, "Compare");
  await press(inspector, "Pin snapshot");

  await press(inspector, "Tree");
  await line(inspector, "remove").dblclick();
  await line(inspector, "remove@t1").click();
  await press(inspector, "Run");
  await reads(inspector.locator(".banner"), "Buy milk");
  expect(await page.locator(".tasks li").count()).toBe(24);
  await press(inspector, "Approve");
  await expect.poll(() => page.locator(".tasks li").count()).toBe(23);

  await press(inspector, "Timeline");
  await reads(inspector.locator("article"), /remove@t1.*validate.*approve.*reveal.*run.*settle\s+[\d.]+ ms/s);
  await expectAccessible(inspector);
  await press(inspector, "Compare");
  await reads(inspector.locator("table"), /t1.*Buy milk.*absent/s);

  await press(inspector, "Trace");
  const plain = await downloaded(inspector, "Export");
  for (const text of ["Buy milk", await page.locator(".tasks .text").first().innerText()]) {
    expect(plain.text).not.toContain(text);
  }
  await inspector.getByRole("checkbox").check();
  expect((await downloaded(inspector, "Export")).text).toContain("Buy milk");

  const choose = (text: string) =>
    inspector
      .getByLabel("Trace file")
      .setInputFiles({ name: "a.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await choose("{}");
  await reads(inspector.getByRole("alert"), "a.json is not a trace");
  await page.goto("about:blank");
  await choose(`\ufeff${plain.text}`);
  await reads(inspector.locator(".banner"), "without values");
  await reads(line(inspector, "toggle"), "23 rows");
  await press(inspector, "Timeline");
  await reads(inspector.locator("article"), "remove@t1");
});

test("the prompt is the one that the model gets, the timeline has the calls of before and since, and it speaks the panel's language", async () => {
  const { browser, page, panel, model } = await sidePanel();
  model.will(call("toggle", { record: "t24" }), "Done.", call("toggle", { record: "t23" }), "Done.");
  expect(await (await sendAndAllow(panel, "Mark the last task as done"))()).toBe("done");
  await press(panel, "Settings");
  const opened = browser.context.waitForEvent("page");
  await panel.getByRole("button", { name: /^Inspector/ }).click();
  const inspector = await opened;
  await press(panel, "Back");
  expect(await (await send(panel, "And the one before"))()).toBe("done");
  await press(inspector, "Timeline");
  await expect
    .poll(() => inspector.locator("article .name").allInnerTexts())
    .toEqual(["toggle@t23", "toggle@t24"]);

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await press(inspector, "Prompt");
  const [{ messages, tools }] = model.requests;
  const part = (kind: string) => inspector.locator(`[data-part=${kind}] pre`);
  const view = (text: string) => text.slice(text.indexOf("<page"), text.indexOf("</page>"));
  await expect.poll(async () => view(await part("message").textContent())).toBe(view(messages[1].content));
  expect(await part("system").textContent()).toBe(messages[0].content);
  expect(await namesOf(inspector.locator("[data-part=tool] summary"))).toEqual(
    tools.map((tool) => tool.function.name),
  );
  await reads(inspector.locator("main"), /about [\d,]+ tokens/);

  await press(panel, "Settings");
  await panel.getByLabel("Language").selectOption("zh-CN");
  await reads(inspector.locator("main"), /任务的第一个请求：约 [\d,]+ 个 token/);
});

test("hovering highlights, picking finds the declaration, and undeclared controls come with one", async () => {
  const html = `<script src="/pling.js"></script><button id="print">Print the list</button>
    <ul data-pling-scope="jobs" style="height:200px;overflow:auto" onclick="window.clicked = true">${rows(2400)}</ul>
    <script>document.querySelectorAll("li button")[1].disabled = true</script>`;
  const { page, inspector } = await inspecting(await site({ "/": html }));
  const isPaintedOn = (selector: string) =>
    page.evaluate((selector) => {
      const { x, y } = document.querySelector(selector).getBoundingClientRect();
      const pen = document.querySelector("canvas")?.getContext("2d");
      return pen?.getImageData(x + 8, y + 8, 1, 1).data[3] > 0;
    }, selector);

  await line(inspector, "j3").hover();
  await expect.poll(() => isPaintedOn("[data-pling-record=j3]")).toBe(true);
  expect(await isPaintedOn("[data-pling-record=j1]")).toBe(false);
  await press(inspector, "Draw regions and actions");
  await expect.poll(() => isPaintedOn("[data-pling-record=j1] button")).toBe(true);
  await press(inspector, "Draw regions and actions");
  await expect.poll(() => page.locator("canvas").count()).toBe(0);

  expect(await inspector.locator(".line").count()).toBeLessThan(100);
  await inspector.getByRole("searchbox").fill("j1234");
  await reads(line(inspector, "j1234"), /fields not shown\s+out of view/);
  await inspector.getByRole("searchbox").fill("disabled");
  await reads(line(inspector, "done@j2"), "unavailable");

  await press(inspector, "Pick an element");
  await page.locator("canvas").waitFor({ state: "attached" });
  await page.locator("[data-pling-record=j4] button").click();
  await reads(inspector.locator('[aria-selected="true"]'), "done@j4");
  expect(await page.evaluate(() => window.clicked)).toBeUndefined();

  await press(inspector, "Findings");
  await reads(inspector.locator('[data-rule="needs-search"]'), /ul.*\.\s+Fix: \w.+\.$/s);
  await reads(inspector.locator("[data-undeclared]"), /#print.*data-pling-desc="Print the list"/s);
  await expectAccessible(inspector);
});

test("the tree, the prompt and calls work on a bare binding, a WebMCP page and an attached upstream page", async () => {
  const url = await site({
    "/bare": barePage("page.capabilities[0].inputSchema = undefined; page.invoke = () => ({})"),
    "/webmcp": `<script>document.modelContext.registerTool(
      { name: "menu", description: "Read the menu", annotations: { readOnlyHint: true }, execute: () => "Soup" })</script>`,
    "/upstream": appPage(),
    "/app.js": await script("tests/pages/stand-in/vue3.js"),
  });
  const { browser } = await world(WEBMCP);
  const page = await browser.open(`${url}/bare`);
  const { inspector, panel } = await openInspector(browser, page);
  async function inspect(capability: string, run: () => Promise<void>) {
    await press(inspector, "Tree");
    await line(inspector, capability).click();
    await run();
    await reads(inspector.locator(".call"), /Done.*run\s+[\d.]+ ms/s);
    expect(await inspector.getByRole("button", { name: "Pick an element" }).isDisabled()).toBe(true);
    await press(inspector, "Prompt");
    await reads(inspector.locator("[data-part=tool]"), capability.replace(".", "_"));
  }
  const run = () => press(inspector, "Run");

  await inspect("count.up", run);
  await page.goto(`${url}/webmcp`);
  await inspect("menu", run);
  await page.goto(`${url}/upstream`);
  await press(panel, "Back");
  await connectSwitch(panel).click();
  await inspect("toggle", async () => {
    await inspector.getByRole("radio").first().check();
    await run();
    await press(inspector, "Approve");
  });
});
