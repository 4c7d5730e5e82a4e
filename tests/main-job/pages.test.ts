import { expect, test } from "vitest";
import { barePage } from "../support/bare-page";
import { restartWorker } from "../support/worker";
import { call, entries, examples, send, sendAndAllow, sidePanel, site, world } from "../support/world";

const iconTitle = async (browser) =>
  (await browser.worker()).evaluate(async () => {
    const [tab] = await chrome.tabs.query({ active: true });
    return chrome.action.getTitle({ tabId: tab.id });
  });

const watchful = `<script>
  window.seen = [];
  for (const name of ["discover", "request", "cancel", "highlight"]) document.addEventListener("pling:" + name, () => seen.push(name));
  addEventListener("load", () => new MutationObserver(() => seen.push("mutation"))
    .observe(document, { subtree: true, childList: true, attributes: true }));
</script>`;

test("a page with no declarations is left alone, starts no host, and the panel says so", async () => {
  const url = await site({ "/": `${watchful}<h1>News</h1><button>Subscribe</button>` });
  const { browser, page, panel } = await sidePanel(url);
  await panel.getByText("This page declares no actions").first().waitFor();
  expect(await iconTitle(browser)).toMatch(/declares no actions/);
  expect(await page.evaluate(() => window.seen)).toEqual([]);
  expect(browser.hosts()).toEqual([]);
});

test("with its declarations removed, the example works as before", async () => {
  const { browser } = await world();
  await browser.context.route("**/pling.js", (route) => route.abort());
  const page = await browser.open(`${await examples()}/todo/`);
  const rows = page.getByRole("listitem");
  await rows.first().getByRole("checkbox").check();
  await page.getByRole("textbox").first().fill("Bread");
  await page.keyboard.press("Enter");
  await rows
    .nth(1)
    .getByRole("button", { name: /Delete/ })
    .click();
  expect(await rows.first().getByRole("checkbox").isChecked()).toBe(true);
  expect(await rows.last().innerText()).toContain("Bread");
  expect(await rows.count()).toBe(24);
  expect(await iconTitle(browser)).toMatch(/declares no actions/);
});

test("a page that implements only the binding is described and invoked", async () => {
  const { browser, page, panel, model } = await sidePanel(await site({ "/": barePage() }));
  await expect.poll(() => iconTitle(browser)).toMatch(/declares actions/);
  model.will(call("count_up", { by: 0 }), call("count_up", { by: 2 }), "It is 2.");
  const outcome = await sendAndAllow(panel, "Count up by two");
  expect(await outcome()).toBe("done");
  expect(await page.locator("output").innerText()).toBe("2");
  expect(model.results()[1]).toContain('returned: {"count":2}');
  expect(model.results()[1]).toContain("state: count=2");
  const invokes = await page.evaluate(() => window.page.invokes);
  expect(invokes).toMatchObject([{ request: { capability: "count.up", input: { by: 2 } } }]);
});

test("a page that was open before the extension is discovered, once", async () => {
  const { browser } = await world({ extension: false });
  const page = await browser.open(await site({ "/": watchful + barePage() }));
  await browser.loadExtension();
  await expect.poll(() => iconTitle(browser)).toMatch(/declares actions/);
  expect(await page.evaluate(() => window.seen)).toEqual(["discover"]);
});

test("a page works again after the back/forward cache, and after the worker is stopped", async () => {
  const url = await site({ "/": barePage(), "/away": "<h1>Away</h1>" });
  const { page, panel, model } = await sidePanel(url);
  model.will(
    call("count_up", { by: 1 }),
    "One.",
    call("count_up", { by: 2 }),
    "Three.",
    call("count_up", { by: 4 }),
    "Seven.",
  );
  await (await sendAndAllow(panel, "Count up"))();

  await page.goto(`${url}/away`);
  await panel.getByText("This page declares no actions").first().waitFor();
  await page.evaluate(() => history.back());
  await panel.getByText("This page declares no actions").first().waitFor({ state: "hidden" });
  expect(await (await send(panel, "Count up by two"))()).toBe("done");
  // Only a restored document still has its count.
  expect(model.results().at(-1)).toContain('{"count":3}');

  await restartWorker(panel);
  await panel.getByText("This page declares no actions").first().waitFor({ state: "hidden" });
  expect(await (await send(panel, "Count up by four"))()).toBe("done");
  expect(model.results().at(-1)).toContain('{"count":7}');
});

test("an answer lost to a navigation is unknown, and the next site is asked about before it is read", async () => {
  const other = await site({ "/": barePage("page.count = 'private';") });
  const leaves = `page.invoke = () => new Promise(() => location.assign("${other}"));`;
  const { page, panel, model } = await sidePanel(await site({ "/": barePage(leaves) }));
  model.will(call("count_up", { by: 1 }));
  const outcome = await sendAndAllow(panel, "Count up");
  await entries(panel, "question")
    .filter({ hasText: new URL(other).host })
    .getByRole("button", { name: "Not now" })
    .click();
  expect(await outcome()).toBe("stopped");
  expect(await entries(panel, "step").getAttribute("data-status")).toBe("unknown");
  expect(await page.evaluate(() => window.page.requests)).toEqual([]);
  expect(model.requests).toHaveLength(1);
});
