import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { mcpClient, shareTab } from "../mcp/support";
import { appPage, connectSwitch, ready, script } from "../pages/support";
import { expectAccessible, reads } from "../panel/support";
import { barePage } from "../support/bare-page";
import { serve } from "../support/site";
import { call, forThisTest, press, sendAndAllow, sidePanel, site } from "../support/world";
import { auditOf, policyFile } from "./support";

test("locked settings show as managed", async () => {
  const policy = policyFile({});
  const { panel, model } = await sidePanel(undefined, { env: policy.env, model: false });
  await panel.getByRole("button", { name: "Set up a model" }).waitFor();
  policy.set({
    baseUrl: model.url,
    allowedModels: ["scripted", "other"],
    allowUserKeys: false,
    allowMcp: false,
    allowInspector: false,
    blockedSites: ["*://pay.example.com/*"],
  });
  await press(panel, "Settings");
  const link = (name: RegExp) => panel.getByRole("button", { name });
  await reads(link(/^Model/), /scripted\s+Managed/);
  expect(await link(/^Inspector/).isDisabled()).toBe(true);
  await expectAccessible(panel);

  await link(/^Model/).click();
  for (const name of [/^Provider/, /^Address/, /key/i])
    expect(await panel.getByLabel(name).isDisabled()).toBe(true);
  expect(await panel.locator("#model option").allInnerTexts()).toEqual([
    expect.any(String),
    "scripted",
    "other",
  ]);
  await expectAccessible(panel);
  await press(panel, "Back");
  await link(/agents/).click();
  await reads(panel.locator("[data-managed]"), `allowMcp in ${policy.path}`);
  await press(panel, "Back");
  await link(/^Managed by/).click();
  await reads(panel.locator(".policy"), "pay.example.com");
  await expectAccessible(panel);
});

test("a call that a killed host left open reaches the audit destination after an outage, as unknown", async () => {
  const received = [];
  let isUp = false;
  const collector = forThisTest(
    await serve(async (request, response) => {
      const { resourceLogs } = await json(request);
      if (isUp)
        received.push(
          ...resourceLogs[0].scopeLogs[0].logRecords.map(({ body }) => JSON.parse(body.stringValue)),
        );
      response.writeHead(isUp ? 200 : 503).end("{}");
    }),
  );
  const { env } = policyFile({ auditEndpoint: collector.url });
  const url = await site({
    "/": barePage("page.invoke = ({ input }) => input.by === 1 ? {} : new Promise(() => {})"),
  });
  const { page, panel, model, browser } = await sidePanel(url, { env });
  model.will(call("count_up", { by: 1 }), call("count_up", { by: 2 }));
  await sendAndAllow(panel, "Count twice");
  await page.waitForFunction(() => window.page.invokes.length === 2);
  browser.killHost();
  isUp = true;
  await expect.poll(() => received.map(({ outcome }) => outcome).slice(-2)).toEqual(["completed", "unknown"]);
  expect(received.slice(-2)).toEqual(await auditOf(browser.home));
});

test("attaching is off until a policy allows it, and turning MCP off stops a connected client", async () => {
  const policy = policyFile({});
  const url = await site({ "/": appPage(), "/app.js": await script("tests/pages/stand-in/vue3.js") });
  const { panel, browser } = await sidePanel(`${url}/`, { env: policy.env });
  await reads(panel.locator("[data-managed]"), "allowAttach");
  policy.set({ allowAttach: true });
  await connectSwitch(panel).click();
  await ready(panel);

  await shareTab(panel);
  const client = await mcpClient(browser.home);
  expect(await client.call("read_page")).toMatchObject({ failed: false });
  policy.set({ allowAttach: true, allowMcp: false });
  expect(await client.call("read_page")).toMatchObject({ failed: true });
  await reads(panel.locator("[data-managed]"), "allowMcp");
});
