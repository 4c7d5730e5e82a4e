import { expect, test } from "vitest";
import { call, entries, press, send, sendAndAllow, sidePanel } from "../support/world";
import { button, composer, downloaded, expectAccessible, heldReply, reads, taskTexts } from "./support";

test("conversations can be searched, resumed, exported and deleted", async () => {
  const { panel, model } = await sidePanel();
  model.will(
    call("add", { text: "<b>Bread</b>" }),
    "Added it. ![x](http://127.0.0.1/x) [go](javascript:go())",
  );
  await (await sendAndAllow(panel, "Add bread"))();
  await press(panel, "New conversation");
  model.will("Twenty-one.");
  await (await send(panel, "How many are open?"))();

  await press(panel, "History");
  const titles = () => panel.locator("li strong").allInnerTexts();
  await expect.poll(titles).toEqual(["How many are open?", "Add bread"]);
  await panel.getByRole("searchbox").fill("BREAD");
  await expect.poll(titles).toEqual(["Add bread"]);
  await press(panel, "Options for Add bread");
  await expectAccessible(panel);

  const markdown = await downloaded(panel, "Markdown");
  expect(markdown.name).toBe("add-bread.md");
  expect(markdown.text).toContain("  - Added “\\<b\\>Bread\\</b\\>”");
  expect(markdown.text).toContain("**Done · 1 change on the page**");
  expect(markdown.text).not.toMatch(/!\[|\]\(javascript/);
  const exported = JSON.parse((await downloaded(panel, "JSON")).text);
  expect(exported.format).toBe("plingside.conversation/1");
  expect(exported.entries.map(({ kind }) => kind)).toEqual([
    "request",
    "question",
    "step",
    "answer",
    "summary",
  ]);

  await button(panel, /^Add bread/).click();
  await reads(entries(panel, "step"), "Added “<b>Bread</b>”");
  model.will("You asked for bread.");
  await (await send(panel, "What did I ask?"))();
  expect(JSON.stringify(model.requests.at(-1))).toContain("Add bread");

  await press(panel, "History");
  await press(panel, "Options for Add bread");
  await press(panel, "Delete");
  await panel
    .getByRole("group", { name: "Delete for good?" })
    .getByRole("button", { name: "Delete" })
    .click();
  await expect.poll(titles).toEqual(["How many are open?"]);
  await panel.keyboard.press("Escape");
  await reads(panel.getByRole("main"), "What should this page do?");
});

test("closing the panel or killing the host loses nothing that was shown", async () => {
  const { panel: first, page, model, browser } = await sidePanel();
  model.will(
    call("add", { text: "Bread" }),
    call("remove", { record: "t1" }),
    heldReply("Half an answer").reply,
  );
  await sendAndAllow(first, "Swap the milk for bread");
  await button(first, "Approve").waitFor();
  await composer(first).fill("Not sent yet");
  const stored = () => first.evaluate(async () => JSON.stringify(await chrome.storage.session.get()));
  await expect.poll(stored).toContain("Not sent yet");
  await Promise.all([first.waitForEvent("close"), first.evaluate(() => void setTimeout(window.close))]);

  const panel = await browser.openPanel(page);
  await reads(entries(panel, "step"), "Added “Bread”");
  await reads(entries(panel, "question").last(), /Buy milk.*destructive/s);
  expect(await button(panel, "Always allow").count()).toBe(0);
  expect(await composer(panel).inputValue()).toBe("Not sent yet");
  await press(panel, "Approve");
  await reads(entries(panel, "answer"), "Half an answer");
  expect(await taskTexts(page)).not.toContain("Buy milk");

  browser.killHost();
  await reads(entries(panel, "problem"), /was interrupted.*Send another message/s);
  await reads(entries(panel, "summary"), "Failed · 2 changes on the page");
  await reads(entries(panel, "answer"), "Half an answer");
  await expectAccessible(panel);
  model.will("Still here.");
  expect(await (await send(panel, "Are you there?"))()).toBe("answered");
  expect(await panel.getByRole("alert").count()).toBe(0);
});
