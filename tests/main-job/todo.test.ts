import { EventEmitter, once } from "node:events";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { call, entries, press, send, sendAndAllow, sidePanel } from "../support/world";

const rows = (page: Page) => page.locator("li[data-pling-record]");
const checkbox = (page: Page, id: string) => page.locator(`[data-pling-record="${id}"] input[type=checkbox]`);
const allIds = (page: Page) => rows(page).evaluateAll((all) => all.map((row) => row.dataset.plingRecord));

const idsInView = (page: Page) =>
  rows(page).evaluateAll((all) => {
    const list = all[0].closest("[data-pling-scope]").getBoundingClientRect();
    const middle = (row) => row.getBoundingClientRect().top + row.offsetHeight / 2;
    return all
      .filter((row) => middle(row) > list.top && middle(row) < list.bottom)
      .map((row) => row.dataset.plingRecord);
  });

/** Gives a function that lists the events that have reached the page's controls since. */
async function watch(page: Page, ...types: string[]) {
  await page.evaluate((types) => {
    window.seen = [];
    for (const type of types) {
      const note = ({ target }) =>
        window.seen.push(`${type} ${target.closest?.("[data-pling-record]")?.dataset.plingRecord}`);
      document.addEventListener(type, note, true);
    }
  }, types);
  return () => page.evaluate(() => window.seen);
}

test("marking the last task is one call, and scrolling up is the region's own action", async () => {
  const { page, panel, model } = await sidePanel();
  const events = await watch(page, "change");
  expect(await idsInView(page)).toEqual(["t1", "t2", "t3", "t4", "t5", "t6"]);

  model.will(call("toggle", { record: "t24" }), "I marked [t24] as done.");
  const marked = await sendAndAllow(panel, "Mark the last task as done");
  expect(await marked()).toBe("done");
  expect(await checkbox(page, "t24").isChecked()).toBe(true);
  expect(await events()).toEqual(["change t24"]);
  expect(await entries(panel, "step").count()).toBe(1);
  const atTheEnd = await idsInView(page);
  expect(atTheEnd).toContain("t24");

  // The first request was enough to choose the row, and the second only extends it.
  const [first, second] = model.requests;
  expect(first.messages.at(-1).content).toMatch(/\[t24\].*Water the plants/);
  expect(second.messages.slice(0, first.messages.length)).toEqual(first.messages);
  expect(second.tools).toEqual(first.tools);

  model.will(call("pling_scroll_task_list", { direction: "prev" }), "Scrolled up.");
  const scrolled = await send(panel, "Scroll the list up one screen");
  expect(await scrolled()).toBe("answered");
  expect(model.requests[2].tools.map((tool) => tool.function.name)).toContain("pling_scroll_task_list");
  expect(await entries(panel, "step").last().getAttribute("data-status")).toBe("done");
  expect(await idsInView(page)).not.toContain("t24");
  expect(await idsInView(page)).toContain("t15");
  expect(await allIds(page)).toEqual(Array.from({ length: 24 }, (_, i) => `t${i + 1}`));
  expect(JSON.stringify(model.requests.at(-1).messages)).toContain("all 24 records");
});

test("two things in one request are both done, each with its evidence; deleting asks, and a refusal holds", async () => {
  const { page, panel, model } = await sidePanel();
  model.will([call("toggle", { record: "t1" }), call("add", { text: "Bread" })], "Both are done.");
  const outcome = await sendAndAllow(panel, "Mark the milk as done and add bread");
  expect(await outcome()).toBe("done");
  expect(await checkbox(page, "t1").isChecked()).toBe(true);
  expect(await rows(page).last().innerText()).toContain("Bread");
  const [toggled, added] = await entries(panel, "step").allInnerTexts();
  expect(toggled).toMatch(/Buy milk[\s\S]*done/);
  expect(added).toMatch(/Added[\s\S]*Bread/i);
  expect(model.results()[0]).toContain("updated [t1] Buy milk: done false → true");
  expect(model.results()[1]).toContain("added [t25] Bread");

  const remove = call("remove", { record: "t24" });
  model.will(remove, remove, "You refused, so I left it.");
  const refused = await send(panel, "Delete the plants");
  await panel.getByRole("button", { name: "Refuse" }).waitFor();
  expect(await entries(panel, "question").last().innerText()).toContain("Water the plants");
  expect(await panel.getByRole("button", { name: "Always allow" }).count()).toBe(0);
  await press(panel, "Refuse");
  expect(await refused()).toBe("incomplete");
  expect(await rows(page).count()).toBe(25);
  expect(model.results().slice(-2)).toEqual([
    expect.stringMatching(/^Refused/),
    expect.stringMatching(/^Not run/),
  ]);

  model.will(remove, "Deleted.");
  const approved = await send(panel, "Yes, do delete it");
  await press(panel, "Approve");
  expect(await approved()).toBe("done");
  expect(await allIds(page)).not.toContain("t24");
});

test("the answer streams, and Stop ends the task before its call runs", async () => {
  const { page, panel, model } = await sidePanel();
  const script = new EventEmitter();
  model.will(async (_, stream) => {
    stream("Let me ");
    stream("see");
    await once(script, "go on");
    return call("toggle", { record: "t1" });
  });
  const outcome = await sendAndAllow(panel, "Mark the milk as done");
  await expect
    .poll(() => entries(panel, "answer").allInnerTexts())
    .toEqual([expect.stringContaining("Let me see")]);
  await press(panel, "Stop");
  expect(await outcome()).toBe("stopped");
  script.emit("go on");

  model.will("Nothing to do.");
  expect(await (await send(panel, "Never mind"))()).toBe("answered");
  expect(await checkbox(page, "t1").isChecked()).toBe(false);
});
