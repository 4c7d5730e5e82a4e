import { expect, test } from "vitest";
import { barePage } from "../support/bare-page";
import { call, entries, press, send, sendAndAllow, sidePanel, site } from "../support/world";
import { billing, button, composer, expectAccessible, focused, heldReply, reads } from "./support";

const pending = (panel) => panel.locator('[data-entry="question"]:not([data-answer])');

async function inSites(panel, change) {
  await press(panel, "Settings");
  await button(panel, "Sites and permissions").click();
  await change();
  await press(panel, "Back");
  await press(panel, "Back");
}

test("an approval shows exactly what would run, and every permission can be taken back", async () => {
  const url = await site({ "/": billing });
  const { panel, page, model } = await sidePanel(`${url}/`);
  const ran = () => page.evaluate("ran.length");
  const task = (capability, text = "x") => {
    model.will(call(capability, { text }), "That is all.");
    return send(panel, `Use ${capability}`);
  };

  let outcome = await task("credit", "10 \u202eEUR");
  await press(panel, "Allow this site");
  await button(panel, "Approve").waitFor();
  const card = await pending(panel).innerText();
  for (const fact of [url, "credit", "Issue a credit", "10 ‹U+202E›EUR", "The page wants your approval"]) {
    expect(card).toContain(fact);
  }
  await expectAccessible(panel);
  expect(await focused(panel)).toBe("Message");
  await panel.keyboard.type("and then ");
  await panel.keyboard.press("Enter");
  await press(panel, "Always allow");
  expect(await outcome()).toBe("done");
  expect(await entries(panel, "question").last().getAttribute("data-answer")).toBe("always");
  expect(await (await task("credit"))()).toBe("done");

  await inSites(panel, async () => {
    await button(panel, "Revoke credit").waitFor();
    await expectAccessible(panel);
    await press(panel, "Revoke credit");
    await button(panel, "Revoke credit").waitFor({ state: "detached" });
  });
  outcome = await task("credit");
  await press(panel, "Approve");
  await outcome();

  await inSites(panel, () => panel.getByRole("radio", { name: "Ask before every change" }).click());
  outcome = await task("note");
  await reads(pending(panel), "You chose to be asked before every change");
  await press(panel, "Approve");
  await outcome();
  expect(await ran()).toBe(4);

  await inSites(panel, () => panel.getByLabel(`Mode for ${url}`).selectOption("Read only"));
  expect(await (await task("note"))()).toBe("incomplete");

  await inSites(panel, () => press(panel, `Revoke ${url}`));
  outcome = await task("note");
  await press(panel, "Not now");
  await outcome();
  expect(await ran()).toBe(4);
});

test("a task stays in its tab, takes in an added one, and asks before data crosses sites", async () => {
  const [first, second] = [await site({ "/": billing }), await site({ "/": barePage() })];
  const { panel, page, model, browser } = await sidePanel(`${first}/`);
  const [one, two] = [heldReply("First"), heldReply("Second")];
  const countUp = ({ tools }) =>
    call(tools.find((tool) => /count/.test(tool.function.name)).function.name, { by: 7 });
  model.will(one.reply, two.reply, countUp, "Both done.");
  const outcome = await sendAndAllow(panel, "Note it, then count it");
  await panel.getByText("First").waitFor();

  const counter = await browser.open(`${second}/`);
  await panel.getByText("The task stays in “Billing”.").waitFor();
  one.give(call("note", { text: "a" }));
  await panel.getByText("Second").waitFor();
  expect(await page.evaluate("ran.length")).toBe(1);
  expect(await counter.evaluate("page.requests")).toEqual([]);

  await press(panel, "Tabs: Billing");
  await expectAccessible(panel);
  await panel.getByRole("checkbox", { name: "Counter" }).check();
  await button(panel, /Tabs: Billing\s*\+1/).click();
  two.give(call("note", { text: "b" }));
  await reads(pending(panel), second);
  await press(panel, "Allow this site");
  await reads(pending(panel), `This conversation holds data from ${first}`);

  // Neither another screen nor another conversation hides a task that waits.
  await press(panel, "History");
  await panel.getByText("The task is waiting for your answer.").waitFor();
  await press(panel, "Show");
  await press(panel, "New conversation");
  await panel.getByText("A task in another conversation is waiting for you.").waitFor();
  await press(panel, "Show");
  await press(panel, "Approve");
  expect(await outcome()).toBe("done");
  expect(await counter.locator("output").innerText()).toBe("7");
  await reads(entries(panel, "step").last(), new URL(second).host);
});

test("nothing is read from a page, and no host starts for a plain one, until the person asks", async () => {
  const url = await site({ "/": "<title>Plain</title>", "/counter": barePage() });
  const { panel, page, browser } = await sidePanel(`${url}/`);
  await reads(panel.getByRole("main"), "This page declares no actions");
  await composer(panel).fill("Hello");
  await composer(panel).press("Enter");
  await reads(panel.getByRole("alert"), "This tab has no actions");
  expect(await composer(panel).inputValue()).toBe("Hello");
  await expectAccessible(panel);
  expect(browser.hosts()).toEqual([]);

  await page.goto(`${url}/counter`);
  await button(panel, "See this page’s suggestions").waitFor();
  await composer(panel).fill("/");
  await press(panel, "Not now");
  await expect.poll(() => composer(panel).inputValue()).toBe("");
  expect(await page.evaluate("page.requests")).toEqual([]);
});
