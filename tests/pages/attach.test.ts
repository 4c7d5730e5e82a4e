// Unmodified upstream pages, as the person meets them. The apps are real; upstream's instance is a stand-in.
import { statSync } from "node:fs";
import { beforeAll, describe, expect, test } from "vitest";
import { button, expectAccessible, reads } from "../panel/support";
import { barePage } from "../support/bare-page";
import { rigForFile } from "../support/rig";
import { restartWorker, untilListed } from "../support/worker";
import { call, commandLine, entries, press, send, sidePanel, site } from "../support/world";
import { appPage, connectSwitch, ready, script } from "./support";

const app = async (name, more = {}) =>
  site({ "/": appPage(), "/app.js": await script(`tests/pages/stand-in/${name}`), ...more });

const listen = () => {
  window.heard = [];
  for (const name of ["announce", "withdraw"])
    document.addEventListener(`pling:${name}`, () => heard.push(name));
};

function isAnnounced() {
  let hasAnswered = false;
  const hear = () => {
    hasAnswered = true;
  };
  document.addEventListener("pling:announce", hear, { once: true });
  document.dispatchEvent(new CustomEvent("pling:discover", { detail: "{}" }));
  return hasAnswered;
}

test("the script that every page gets stays under 5 KB", () => {
  expect(statSync("dist/extension/content/main.js").size).toBeLessThan(5000);
});

test("the agent completes a task, once connected", async () => {
  const { page, panel, model } = await sidePanel(`${await app("vue3.js")}/`);
  await page.evaluate(listen);
  const globals = await page.evaluate("Object.keys(window)");
  await reads(
    panel.getByRole("main"),
    /has not opened itself to outside agents.*own assistant will not apply/s,
  );
  expect(await page.evaluate("heard")).toEqual([]);
  await connectSwitch(panel).click();
  await ready(panel);

  model.will([call("toggle", { record: "t40" }), call("remove", { record: "t1" })], "Both are done.");
  const outcome = await send(panel, "Complete the last task and delete the first");
  await button(panel, "Always allow").waitFor();
  expect(await page.locator("[aria-pressed=true]").count()).toBe(0);
  await press(panel, "Approve");
  await reads(entries(panel, "question").last(), /destructive/);
  await press(panel, "Approve");
  expect(await outcome()).toBe("done");
  expect(await page.locator("[aria-pressed=true]").allInnerTexts()).toEqual(["Task 40"]);
  expect(await page.locator("li").count()).toBe(39);
  await reads(entries(panel, "step").last(), "Removed “Task 1”");
  expect(JSON.stringify(model.requests)).not.toContain("owners.example");
  // This also shows that the instance's agent was not read.
  expect(await page.evaluate("Object.keys(window)")).toEqual(globals);
});

describe("other frameworks", () => {
  const rig = rigForFile();
  beforeAll(() => rig.setPolicy({ allowAttach: true }));

  test.each(["vue2.js", "react.jsx"])("the agent completes a task on %s", async (name) => {
    const origin = await app(name);
    const page = await rig.open(`${origin}/`);
    const globals = await page.evaluate("Object.keys(window)");
    await rig.person.host("permission/setAttach", { origin, attach: true });
    rig.will([call("toggle", { record: "t40" }), call("remove", { record: "t1" })], "Both are done.");
    const { outcome, questions } = await rig.run(page, () => true);
    expect([outcome, ...questions.map(({ effect }) => effect)]).toEqual(["done", "write", "destructive"]);
    expect(await page.evaluate("Object.keys(window)")).toEqual(globals);
    expect(await page.locator("[aria-pressed=true]").allInnerTexts()).toEqual(["Task 40"]);
    expect(await page.locator("li").count()).toBe(39);
    expect(JSON.stringify(rig.model.requests)).not.toContain("owners.example");
  });
});

test("the switch outlasts a reload and the worker, and is taken back on either screen", async () => {
  const url = await app("vue3.js");
  const { page, panel, model } = await sidePanel(`${url}/`);
  await connectSwitch(panel).waitFor();
  await expectAccessible(panel);
  await connectSwitch(panel).click();
  await ready(panel);
  await page.reload();
  // The panel may still show the document from before.
  await expect.poll(() => page.evaluate(isAnnounced)).toBe(true);
  await untilListed(panel);
  await page.evaluate(listen);

  await restartWorker(panel);
  await ready(panel);
  model.will("There are 40.");
  expect(await (await send(panel, "How many?"))()).toBe("answered");

  await press(panel, "Settings");
  await button(panel, "Sites and permissions").click();
  await button(panel, `Disconnect from ${url}`).waitFor();
  await expectAccessible(panel);
  await press(panel, `Disconnect from ${url}`);
  await expect.poll(() => page.evaluate("heard")).toEqual(["withdraw"]);
  await press(panel, "Back");
  await press(panel, "Back");

  await reads(panel.getByRole("contentinfo"), "This page is built with Pling");
  await press(panel, "Show");
  await connectSwitch(panel).check();
  await reads(panel.getByRole("status"), "Connected.");
  await expectAccessible(panel);
  await connectSwitch(panel).uncheck();
  await expect.poll(() => page.evaluate("heard")).toEqual(["withdraw", "announce", "withdraw"]);
});

test("a page that opts out, announces itself or cannot be reached is not attached, and the panel says why", async () => {
  const url = await app("vue3.js", {
    "/opted-out": appPage('<meta name="Pling-Attach" content="OFF">'),
    "/announced": appPage().replace(/<meta.*/, "") + barePage(),
    "/plain": '<style id="pling-presence-style"></style>',
    "/changed": `<div data-pling-ui></div><script>document.querySelector("div").__vue__ = { $pling: { registry: { list() {} } } }</script>`,
  });
  const { page, panel, model } = await sidePanel(`${url}/`);
  const main = panel.getByRole("main");
  await page.addInitScript(listen);
  await connectSwitch(panel).click();
  await ready(panel);

  await page.goto(`${url}/opted-out`);
  await reads(main, "This site has opted out");
  expect(await connectSwitch(panel).count()).toBe(0);
  await expectAccessible(panel);
  expect(await page.evaluate("heard")).toEqual([]);

  await page.goto(`${url}/plain`);
  await reads(main, /cannot reach.*plingside\/bridge/s);
  await expectAccessible(panel);
  await page.goto(`${url}/changed`);
  await reads(main, /version of Pling that Plingside does not know.*plingside\/bridge/s);
  await page.evaluate(`document.querySelector("div").id = "app"; import("/app.js").then(() => {})`);
  await press(panel, "Try again");
  await ready(panel);

  // One that announces itself late is left at once.
  await page.evaluate(() =>
    document.dispatchEvent(new CustomEvent("pling:announce", { detail: '{"protocol":"pling.surface/0.1"}' })),
  );
  await expect.poll(() => page.evaluate("heard")).toContain("withdraw");

  await page.goto(`${url}/announced`);
  await page.locator("li").first().waitFor();
  await untilListed(panel, `${url}/announced`);
  await ready(panel);
  model.will("It counts.");
  await (await send(panel, "What is this?"))();
  expect(model.requests[0].tools.map((tool) => tool.function.name)).toEqual(["count_up"]);
  expect(await page.evaluate("heard")).toEqual(["announce"]);
});

test("a command attaches only with --attach", async () => {
  const [url, { plingside }] = await Promise.all([app("react.jsx"), commandLine()]);
  const toggle = ["invoke", url, "toggle", "--input", '{"record":"t40"}', "--json", "--approve", "all"];
  const [without, attached] = await Promise.all([plingside(...toggle), plingside(...toggle, "--attach")]);
  expect(without).toMatchObject({ status: 1, stderr: expect.stringMatching(/not opened itself.*--attach/s) });
  expect(attached.status).toBe(0);
  expect(JSON.parse(attached.stdout).after.records).toMatchObject([{ id: "t40", fields: { done: true } }]);
});
