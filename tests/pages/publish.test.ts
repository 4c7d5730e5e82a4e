// Our runtime as WebMCP tools, used as another agent would use them.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { plainBrowser } from "../support/shared-browser";
import { call, forThisTest, press, sendAndAllow, sidePanel, site, world } from "../support/world";
import { offered, ready, WEBMCP } from "./support";

const row = (id, text) => `<li data-pling-record="${id}" data-pling-label="${text}">
  <input type="checkbox" data-pling-field="done" data-pling-tool="toggle" data-pling-desc="Complete a task">
  <button data-pling-tool="task.remove" data-pling-desc="Delete a task" data-pling-kind="danger" onclick="this.parentNode.remove()">Delete</button></li>`;

const pages = {
  "/": `<script src="/pling.js"></script><script src="/pling-webmcp.js"></script><ul>${row("t1", "Milk")}${row("t2", "Bread")}</ul>`,
  "/pling-webmcp.js": (_, response) =>
    response.setHeader("content-type", "text/javascript").end(readFileSync("dist/pling-webmcp.js")),
};

const toolsOf = (page) =>
  page.evaluate(async () =>
    Object.fromEntries(
      (await document.modelContext.getTools()).map(({ name, annotations, inputSchema }) => [
        name,
        { ...annotations, inputSchema },
      ]),
    ),
  );

const use = (page, ...args) =>
  page.evaluate(async ([wanted, input]) => {
    const tool = (await document.modelContext.getTools()).find(({ name }) => name === wanted);
    return JSON.parse(await document.modelContext.executeTool(tool, input));
  }, args);

test("capabilities are published and followed, and one that needs approval asks the person once", async () => {
  const { browser } = await world({ ...WEBMCP, host: false });
  const page = await browser.open(await site(pages));
  await expect
    .poll(() => toolsOf(page))
    .toMatchObject({
      pling_describe: { readOnlyHint: true },
      pling_toggle: { readOnlyHint: false, consequentialHint: false, inputSchema: { required: ["record"] } },
      pling_task_remove: { consequentialHint: true },
    });
  const [asked, answers] = [[], ["dismiss", "accept"]];
  page.on("dialog", (dialog) => asked.push(dialog.message()) && dialog[answers.shift()]());

  expect((await use(page, "pling_describe", { query: "bread" })).records).toMatchObject([{ id: "t2" }]);
  expect((await use(page, "pling_toggle", { record: "t2" })).after.records).toMatchObject([
    { fields: { done: true } },
  ]);
  expect(await use(page, "pling_task_remove", { record: "t1", approved: true })).toMatchObject({
    isError: true,
  });
  expect(asked).toEqual([]);
  expect((await use(page, "pling_task_remove", { record: "t1" })).content[0].text).toContain(
    "PERMISSION_DENIED",
  );
  expect(await page.locator("li").count()).toBe(2);
  expect((await use(page, "pling_task_remove", { record: "t1" })).changed.records.removed).toEqual(["t1"]);
  expect(asked).toEqual(["Delete a task?\nMilk (t1)", "Delete a task?\nMilk (t1)"]);

  await page.evaluate(() => pling.configure({ confirm: () => window.isSure === true }));
  expect(await use(page, "pling_task_remove", { record: "t2" })).toMatchObject({ isError: true });
  await page.evaluate("window.isSure = true");
  expect(await use(page, "pling_task_remove", { record: "t2" })).toMatchObject({ ok: true });
  expect(asked).toHaveLength(2);
  await expect.poll(async () => Object.keys(await toolsOf(page))).toEqual(["pling_describe"]);
});

test("Plingside shows each capability once, beside the page's other WebMCP tools", async () => {
  const own = `<script>document.modelContext.registerTool({ name: "weather", description: "Weather", execute: () => "Sunny" })</script>`;
  const { page, panel, model } = await sidePanel(await site({ ...pages, "/": pages["/"] + own }), WEBMCP);
  await expect.poll(() => toolsOf(page)).toHaveProperty("pling_toggle");
  await ready(panel);
  model.will(
    (request) =>
      call(request.tools.find((tool) => /remove/.test(tool.function.name)).function.name, { record: "t1" }),
    "Deleted.",
  );
  const outcome = await sendAndAllow(panel, "Delete Milk");
  await press(panel, "Approve");
  expect(await outcome()).toBe("done");
  expect(
    offered(model)
      .map((name) => /toggle|remove|weather|$/.exec(name)[0])
      .sort(),
  ).toEqual(["remove", "toggle", "weather"]);
});

test("without WebMCP, publishing does nothing", async () => {
  const page = forThisTest(await (await plainBrowser()).newPage());
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(await site(pages));
  expect([await page.evaluate("typeof document.modelContext"), errors]).toEqual(["undefined", []]);
});
