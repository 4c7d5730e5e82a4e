import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectAccessible } from "../panel/support";
import { barePage } from "../support/bare-page";
import { launchBrowser } from "../support/browser";
import { forThisTest, press, sidePanel, site } from "../support/world";
import { badge, mcpClient, openSharing, shareTab, sharingSwitch, waitingCard } from "./support";

const row = (page, id) => page.locator(`[data-pling-record="${id}"]`);

test("nothing is reachable until the person turns sharing on, and then only a shared tab", async () => {
  const { browser, panel } = await sidePanel();
  const client = await mcpClient(browser.home);
  const folder = join(browser.home, "run");
  await openSharing(panel);
  await sharingSwitch(panel).waitFor();
  expect(existsSync(folder)).toBe(false);
  expect(await client.names()).toEqual(["act_on_records", "list_tabs", "read_page", "read_records"]);
  expect(await client.call("list_tabs")).toEqual({
    failed: true,
    text: expect.stringMatching(/share a tab/),
  });

  await sharingSwitch(panel).check();
  await panel.getByRole("listitem", { name: "Test client" }).waitFor();
  const modes = [folder, join(folder, readdirSync(folder)[0])].map((path) => statSync(path).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600]);
  expect((await client.call("toggle", { record: "t1" })).failed).toBe(true);

  await press(panel, "Share");
  await expect.poll(client.notices).toBeGreaterThan(0);
  expect(await client.names()).toContain("toggle");
  await expectAccessible(panel);

  await sharingSwitch(panel).uncheck();
  await expect.poll(client.names).toEqual(["act_on_records", "list_tabs", "read_page", "read_records"]);
  await expect.poll(() => readdirSync(folder)).toEqual([]);
});

test("a client completes the long-list task, and cannot delete without the person", async () => {
  const { browser, page, panel } = await sidePanel();
  await shareTab(panel);
  const client = await mcpClient(browser.home, { name: "<b>Desk</b> agent" });
  const tools = Object.fromEntries((await client.tools()).map((tool) => [tool.name, tool]));
  expect(Object.keys(tools).filter((name) => /click|eval|script|navigat/.test(name))).toEqual([]);
  expect(tools.remove.annotations).toMatchObject({ destructiveHint: true });
  expect(tools.toggle.annotations).not.toHaveProperty("destructiveHint");
  expect(tools.pling_scroll_task_list.annotations).toMatchObject({ readOnlyHint: true });
  expect(JSON.parse((await client.call("list_tabs")).text)).toMatchObject([
    { tab: 1, origin: new URL(page.url()).origin, tools: expect.arrayContaining(["toggle"]) },
  ]);
  expect((await client.call("read_page")).text).toMatch(/<page>[\s\S]*t24.*Water the plants/);
  const found = await client.call("read_records", { query: "plants" });
  expect(found.text).toContain("t24");
  expect(found.text).not.toContain("milk");

  expect((await client.call("toggle", { record: "t24" })).failed).toBe(false);
  expect(await row(page, "t24").getByRole("checkbox").isChecked()).toBe(true);
  expect(await client.call("toggle", { record: "t99" })).toEqual({
    failed: true,
    text: expect.stringMatching(/no record/),
  });
  expect(await client.call("add", { text: 7 })).toEqual({
    failed: true,
    text: expect.stringMatching(/schema/),
  });
  expect(await client.call("click")).toEqual({ failed: true, text: expect.stringMatching(/no action/) });

  const refused = client.call("remove", { record: "t24", approved: true });
  expect(await waitingCard(panel).innerText()).toMatch(/<b>Desk<\/b> agent[\s\S]*Water the plants/);
  expect(await badge(browser)).toBe("1");
  await press(waitingCard(panel), "Refuse");
  expect(await refused).toEqual({ failed: true, text: expect.stringMatching(/did not approve/) });
  expect(await row(page, "t24").count()).toBe(1);
  await expect.poll(() => badge(browser)).toBe("");

  const approved = client.call("remove", { record: "t24" });
  await press(waitingCard(panel), "Approve");
  expect((await approved).failed).toBe(false);
  expect(await row(page, "t24").count()).toBe(0);
});

test("a question goes away when its client cancels, is disconnected or loses the tab", async () => {
  const { browser, page, panel } = await sidePanel();
  await shareTab(panel);
  const [first, second] = [await mcpClient(browser.home, { name: "First" }), await mcpClient(browser.home)];
  const gone = () => waitingCard(panel).waitFor({ state: "detached" });

  const cancel = new AbortController();
  const cancelled = expect(first.call("remove", { record: "t1" }, cancel.signal)).rejects.toThrow();
  await waitingCard(panel).waitFor();
  cancel.abort();
  await Promise.all([cancelled, gone()]);

  const dismissed = first.call("remove", { record: "t1" });
  await waitingCard(panel).waitFor();
  await press(panel.getByRole("listitem", { name: "First" }), "Disconnect");
  expect((await dismissed).failed).toBe(true);
  await gone();
  expect(await first.call("read_page")).toEqual({
    failed: true,
    text: expect.stringMatching(/disconnected this/),
  });

  const unshared = second.call("remove", { record: "t1" });
  await waitingCard(panel).waitFor();
  await press(panel, "Stop sharing");
  expect((await unshared).failed).toBe(true);
  await gone();
  expect(await row(page, "t1").count()).toBe(1);
});

test("tools follow the page, and a shared tab that moves to another site is out of reach", async () => {
  const [url, elsewhere] = [await site({ "/": barePage() }), await site({ "/": barePage() })];
  const { browser, page, panel } = await sidePanel(url);
  await shareTab(panel);
  const client = await mcpClient(browser.home);
  expect(await client.names()).toContain("count_up");

  await expect.poll(client.notices).toBeGreaterThan(0);
  const before = client.notices();
  await page.evaluate(() => {
    window.page.capabilities.push({ id: "read_page", description: "Takes a name of ours", effect: "read" });
    document.dispatchEvent(new CustomEvent("pling:changed", { detail: "{}" }));
  });
  await expect.poll(client.notices).toBeGreaterThan(before);
  expect(await client.names()).toContain("read_page_2");

  await page.goto(elsewhere);
  await expect.poll(client.names).not.toContain("count_up");
  expect((await client.call("count_up", { by: 1 })).failed).toBe(true);
  expect((await client.call("read_page")).failed).toBe(true);
  expect(await page.evaluate(() => window.page.requests)).toEqual([]);
});

test("two clients share two browsers, and the invokes on one page run in turn", async () => {
  const slow = `page.running = page.most = 0; page.invoke = async ({ input }) => {
    page.most = Math.max(page.most, ++page.running);
    await new Promise((go) => setTimeout(go, 50));
    page.running--;
    return { count: (page.count += input.by) };
  };`;
  const url = await site({ "/": barePage(slow) });
  const { browser, folder, page, panel } = await sidePanel(url);
  await shareTab(panel);
  const clients = [await mcpClient(browser.home), await mcpClient(browser.home)];
  await Promise.all(clients.flatMap((client) => [1, 2, 3].map((by) => client.call("count_up", { by }))));
  expect(await page.evaluate(() => [window.page.count, window.page.most])).toEqual([12, 1]);

  const env = { PLINGSIDE_HOME: browser.home };
  const other = forThisTest(await launchBrowser(join(folder, "other"), { env }));
  const otherPage = await other.open(url);
  await shareTab(await other.openPanel(otherPage));
  const [client] = clients;
  expect(await client.call("count_up", { by: 5 })).toEqual({
    failed: true,
    text: expect.stringMatching(/More than one/),
  });
  expect((await client.call("count_up", { by: 5, tab: 2 })).failed).toBe(false);
  const counts = [page, otherPage].map((one) => one.evaluate(() => window.page.count));
  expect(await Promise.all(counts)).toEqual([12, 5]);

  // The name does not pass to the tab that is left.
  await page.goto("about:blank");
  await expect.poll(async () => JSON.parse((await client.call("list_tabs")).text)).toHaveLength(1);
  expect(await client.call("count_up", { by: 1 })).toEqual({
    failed: true,
    text: expect.stringMatching(/tab that this tool was for/),
  });
  await client.call("count_up", { by: 2, tab: 2 });
  expect(await otherPage.evaluate(() => window.page.count)).toBe(7);
});
