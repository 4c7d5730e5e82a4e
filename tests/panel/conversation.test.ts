import { expect, test } from "vitest";
import { barePage } from "../support/bare-page";
import { call, entries, press, send, sendAndAllow, sidePanel, site } from "../support/world";
import { billing, button, composer, expectAccessible, heldReply, reads } from "./support";

test("a starter prompt runs, its answer streams, and its citation points at the row", async () => {
  const { panel, page, model } = await sidePanel();
  await press(panel, "See this page’s suggestions");
  await press(panel, "Allow this site");
  await press(panel, "Mark the last task as done");
  expect(model.requests).toEqual([]);
  await expectAccessible(panel);

  const answer = heldReply("I marked ");
  model.will(call("toggle", { record: "t24" }), answer.reply);
  await composer(panel).press("Enter");
  await reads(entries(panel, "answer"), "I marked");
  expect(await entries(panel, "answer").getAttribute("aria-busy")).toBe("true");
  answer.give("[t24], not [t99].");
  await reads(entries(panel, "summary"), /1 step · 200 tokens in, 20 out · [\d.]+m?s/);
  await reads(entries(panel, "answer"), /I marked\s+Water the plants\s*,\s+not \[t99\]\./);
  await expectAccessible(panel);

  const row = page.locator('[data-pling-record="t24"]');
  const isHighlighted = () => row.evaluate((element) => element.getAnimations().length > 0);
  await expect.poll(isHighlighted).toBe(false);
  await button(panel, "Water the plants").hover();
  await expect.poll(isHighlighted).toBe(true);
  await composer(panel).hover();
  await expect.poll(isHighlighted).toBe(false);
  await button(panel, "Water the plants").focus();
  await expect.poll(isHighlighted).toBe(true);

  model.will("Done! I deleted everything.");
  await (await send(panel, "Delete everything"))();
  await reads(entries(panel, "summary").last(), "Nothing on the page changed");
  expect(await button(panel, "Save as recipe").count()).toBe(1);
});

test("hostile words stay text, and an input method's Enter does not send", async () => {
  const fetched = [];
  const markup = `<img src="/spy" onerror="alert(1)">`;
  const url = await site({
    "/": barePage(`page.capabilities[0].description = ${JSON.stringify(markup + "W".repeat(200))};`),
    "/spy": (request, response) => response.end(String(fetched.push(request.url))),
  });
  const { panel, page, model, browser } = await sidePanel(`${url}/`);

  const cdp = await browser.context.newCDPSession(panel);
  await composer(panel).focus();
  await cdp.send("Input.imeSetComposition", { text: "niunai", selectionStart: 6, selectionEnd: 6 });
  await cdp.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await cdp.send("Input.insertText", { text: "牛奶" });
  await panel.keyboard.press("Shift+Enter");
  await panel.keyboard.type(markup);
  expect(await composer(panel).inputValue()).toBe(`牛奶\n${markup}`);
  expect(await page.evaluate("page.requests")).toEqual([]);

  const answer = [
    `# Heading\n**bold** ![a chart](${url}/spy) <img src="${url}/spy">`,
    `[script](javascript:alert(1)) [data](data:text/html,x) [inside](/manifest.json) [your bank](${url}/spy)`,
    `<form action="${url}/spy"><input name="password"><button>Approve</button></form>`,
    `<style>* { background: url(${url}/spy) }</style>`,
    `<cite>0</cite>\n\n- [x] ticked\n\n| a | b |\n| - | - |\n| ${"W".repeat(90)} | 2 |`,
    `\`\`\`\n${"W".repeat(200)}\n\`\`\``,
  ];
  model.will(({ tools }) => call(tools[0].function.name, { by: 1 }), answer.join("\n\n"));
  await panel.keyboard.press("Enter");
  await press(panel, "Allow this site");
  await entries(panel, "summary").waitFor();

  await reads(entries(panel, "request"), markup);
  await reads(entries(panel, "step"), markup);
  const shown = entries(panel, "answer");
  await reads(shown, `<input name="password">`);
  expect(await shown.locator("strong").allInnerTexts()).toEqual(["Heading", "bold"]);
  expect(await shown.locator("button").count()).toBe(0);
  expect(await shown.locator("a", { hasText: "your bank" }).innerText()).toBe(
    `your bank (${new URL(url).host})`,
  );
  expect(await shown.locator(`a:not([href^="${url}"])`).count()).toBe(0);
  expect(await panel.getByRole("log").locator("img, form, input, style, script").count()).toBe(0);
  await expectAccessible(panel);
  expect(fetched).toEqual([]);

  model.will(`${"> ".repeat(6000)}deep`);
  expect(await (await send(panel, "Nest"))()).toBe("answered");
  await reads(shown.last(), "deep");
});

test("cards wait for a handoff and for the page's own dialog, and Stop ends a task", async () => {
  const { panel, page, model } = await sidePanel(`${await site({ "/": billing })}/`);
  const step = (status) => panel.locator(`[data-entry="step"][data-status="${status}"]`);

  model.will(call("pay"), "Paid.");
  const paid = await sendAndAllow(panel, "Pay");
  await reads(step("handoff"), /Your turn.*Only you can enter card details/s);
  await expectAccessible(panel);
  await page.getByRole("button", { name: "Pay" }).click();
  expect(await paid()).toBe("done");

  model.will(call("nothing"), "All done!");
  await (await send(panel, "Do nothing"))();
  await reads(step("unchanged"), "No change");
  await reads(entries(panel, "summary").last(), "Not finished · Nothing on the page changed");

  const reply = heldReply("Let me think");
  model.will(reply.reply);
  const stopped = await send(panel, "Think");
  await panel.getByText("Let me think").waitFor();
  await composer(panel).fill("Typed meanwhile");
  await composer(panel).press("Enter");
  await press(panel, "Stop");
  expect(await stopped()).toBe("stopped");
  expect(await composer(panel).inputValue()).toBe("Typed meanwhile");

  const confirm = "pling.configure({ confirm: () => new Promise((answer) => { window.answer = answer; }) })";
  await page.evaluate(confirm);
  model.will(call("credit", { text: "late" }), "Credited.");
  const credited = await send(panel, "Credit them");
  await reads(step("confirming"), "The page is asking you to confirm");
  await page.waitForFunction("window.answer");
  await page.evaluate("answer(true)");
  expect(await credited()).toBe("done");
  await expectAccessible(panel);
});
