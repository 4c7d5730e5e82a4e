// Guided mode from the panel to the page. The replies are scripted, so this says nothing of accuracy.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../support/program";
import { entries, forThisTest, press, send, sendAndAllow, sidePanel } from "../support/world";
import { reads } from "./support";

test("a guided model's choices reach the page, and its answers are the page's own data", async () => {
  const home = forThisTest(scratchFolder()).path;
  writeFileSync(join(home, "config.toml"), 'tool_calls = "guided"\n');
  const { page, panel, model } = await sidePanel(undefined, { env: { PLINGSIDE_HOME: home } });
  const replies = (...values) => model.will(...values.map((value) => JSON.stringify(value)));

  replies("command", { wants: "complete a task", use: "toggle" }, ["milk"], "yes", "true");
  expect(await (await sendAndAllow(panel, "I bought the milk"))()).toBe("done");
  expect(await page.locator('[data-pling-record="t1"] input[type=checkbox]').isChecked()).toBe(true);
  expect(model.requests.every(({ tools, response_format }) => !tools && response_format)).toBe(true);

  replies("question", "it");
  expect(await (await send(panel, "Is it done?"))()).toBe("answered");
  await reads(entries(panel, "answer").last(), "done: yes");

  replies("command", { wants: "add a task", use: "add" }, { text: "Feed 3 llamas" }, "yes");
  const guessed = await send(panel, "Add something");
  await reads(entries(panel, "question").last(), "Feed 3 llamas");
  await press(panel, "Refuse");
  expect(await guessed()).toBe("incomplete");
  expect(await page.getByText("Feed 3 llamas").count()).toBe(0);

  replies("command", { wants: "reopen a task", use: "toggle" }, "every", ["done"], "yes", "false");
  const reopened = await send(panel, "Reopen everything finished");
  await reads(entries(panel, "question").last(), "Run this on 5 records?");
  await press(panel, "Approve");
  expect(await reopened()).toBe("done");
  expect(await page.locator("[data-pling-record] input:checked").count()).toBe(0);
});
