import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { barePage } from "../support/bare-page";
import { call, entries, press, send, sendAndAllow, sidePanel, site, world } from "../support/world";

const countUp = [call("count_up", { by: 1 }), "Counted."];

test("a host that is not installed gives the remedy, and the next message works", async () => {
  const { browser, page, panel, model } = await sidePanel(await site({ "/": barePage() }), { host: false });
  await send(panel, "Count up");
  await panel.getByRole("alert").filter({ hasText: "plingside install" }).first().waitFor();

  browser.registerHost();
  model.will(...countUp);
  expect(await (await sendAndAllow(panel, "Count up"))()).toBe("done");
  expect(await page.locator("output").innerText()).toBe("1");
});

test("a host killed in mid-action gives the remedy; the write is unknown, and sent again only on a yes", async () => {
  const hangs =
    "const invoke = page.invoke; page.invoke = (request) => (invoke(request).count === 1 ? new Promise(() => {}) : {});";
  const { browser, page, panel, model } = await sidePanel(await site({ "/": barePage(hangs) }));
  model.will(call("count_up", { by: 1 }));
  const killed = await sendAndAllow(panel, "Count up");
  await expect.poll(() => page.locator("output").innerText()).toBe("1");
  browser.killHost();
  expect(await killed()).toBe("failed");
  expect(await entries(panel, "step").getAttribute("data-status")).toBe("unknown");
  expect(await entries(panel, "problem").innerText()).toMatch(/was interrupted[\s\S]*Check the page/i);
  expect(await panel.getByRole("alert").count()).toBe(0);

  model.will(...countUp);
  const again = await send(panel, "Once more");
  await panel.getByText("This was sent before").waitFor();
  await press(panel, "Approve");
  expect(await again()).toBe("done");
  expect(model.results()[0]).toMatch(/may or may not have run/);
  expect(await page.locator("output").innerText()).toBe("2");
});

test("a model server that is down gives the remedy, and Try again works", async () => {
  const { page, panel, model } = await sidePanel(await site({ "/": barePage() }));
  await model.close();
  expect(await (await sendAndAllow(panel, "Count up"))()).toBe("failed");
  expect(await entries(panel, "problem").innerText()).toMatch(/127\.0\.0\.1[\s\S]*start/i);

  await model.reopen();
  model.will(...countUp);
  await press(panel, "Try again");
  expect(await entries(panel, "summary").nth(1).getAttribute("data-outcome")).toBe("done");
  expect(await page.locator("output").innerText()).toBe("1");
  expect(model.requests[0].messages.filter(({ role }) => role === "user")).toHaveLength(1);
});

test("a damaged database is named, and one press keeps it and starts a new one", async () => {
  const { browser, model } = await world();
  mkdirSync(browser.home);
  writeFileSync(join(browser.home, "plingside.db"), "");
  const panel = await browser.openPanel(await browser.open(await site({ "/": barePage() })));
  await panel.getByRole("alert").filter({ hasText: "plingside.db is damaged" }).waitFor();
  await press(panel, "Start a new database");
  await panel.getByText(/kept as.*plingside\.damaged-/).waitFor();
  model.will(...countUp);
  expect(await (await sendAndAllow(panel, "Count up"))()).toBe("done");
});
