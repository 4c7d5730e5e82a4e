import { expect, test } from "vitest";
import { barePage } from "../support/bare-page";
import { entries, press, sidePanel, site } from "../support/world";
import { billing, button, composer, expectAccessible, focused, reads, taskTexts } from "./support";

test("with no model, / runs a row's action by keyboard alone", async () => {
  const { panel, page } = await sidePanel(undefined, { model: false });
  const { keyboard } = panel;
  await reads(panel.getByRole("main"), "No model is set up");
  await expect.poll(() => focused(panel)).toBe("Message");
  await expectAccessible(panel);

  await keyboard.type("/");
  await button(panel, "Allow this site").waitFor();
  await keyboard.press("Shift+Tab");
  await keyboard.press("Shift+Tab");
  await keyboard.press("Enter");
  await reads(panel.getByRole("listbox"), /Add a task.*Delete a task.*Destructive/s);
  await expectAccessible(panel);

  await keyboard.type("reopen");
  await expect.poll(() => panel.getByRole("option").count()).toBe(1);
  await keyboard.press("Enter");
  await expect.poll(() => focused(panel)).toBe("Search records");
  await keyboard.type("plants");
  await expect.poll(() => panel.getByRole("radio").count()).toBe(1);
  await expectAccessible(panel);
  await keyboard.press("Tab");
  await keyboard.press("Space");
  await keyboard.press("Enter");
  await reads(entries(panel, "summary"), /Done · 1 change on the page\s+1 step · no tokens/);
  await reads(entries(panel, "step"), "Water the plants done: false → true");
  expect(await page.getByRole("checkbox", { name: "Water the plants" }).isChecked()).toBe(true);

  // A typed action passes the same gate.
  await keyboard.type("/remove");
  await panel.getByRole("option").click();
  await panel.getByRole("radio", { name: "Buy milk" }).check();
  await press(panel, "Run");
  await press(panel, "Refuse");
  await reads(entries(panel, "summary").nth(1), "Nothing on the page changed");
  expect(await taskTexts(page)).toContain("Buy milk");
  expect(await panel.getByRole("alert").count()).toBe(0);

  await keyboard.type("Add bread");
  await keyboard.press("Enter");
  await reads(panel.getByRole("alert"), /model.*Set up a model/s);
  expect(await composer(panel).inputValue()).toBe("Add bread");
});

test("/ says what is unavailable, makes a form from the schema, and pages where it cannot search", async () => {
  const counter = barePage(`
    page.records = Array.from({ length: 70 }, (_, i) => ({ id: "r" + i, label: "Row " + i, fields: {} }));
    const { describe } = page;
    page.describe = (input) => describe(input?.record ? { offset: Number(String(input.record).slice(1)), limit: 1 } : input);
    page.capabilities = [{ id: "pick", description: "Pick {record}", effect: "write", record: { param: "record", total: 70 } }];`);
  const url = await site({ "/": billing, "/counter": counter });
  const { browser, panel, page } = await sidePanel(`${url}/`, { model: false });
  await composer(panel).fill("/");
  await press(panel, "Allow this site");
  await reads(panel.getByRole("option", { disabled: true }), /Close the year.*Two invoices are unpaid/s);

  await panel.getByRole("option", { name: "Send an invoice" }).click();
  await panel.getByRole("radio", { name: /Invoice 1042 Unavailable/, disabled: true }).waitFor();
  expect(await panel.getByRole("radio").count()).toBe(2);
  await panel.keyboard.press("Escape");

  await composer(panel).fill("/create");
  await panel.getByRole("option").click();
  await panel.getByLabel("Code").fill("lower");
  await panel.getByLabel("Amount").fill("19.99");
  await panel.getByLabel("Currency").selectOption("CNY");
  await panel.getByLabel("Urgent").check();
  await expectAccessible(panel);
  await press(panel, "Run");
  await reads(panel.locator('[data-status="failed"]'), /code/);
  await panel.getByLabel("Code").fill("UPPER");

  // The form belongs to its tab, and waits there as typed.
  await browser.open(`${url}/`);
  await button(panel, "Run").waitFor({ state: "hidden" });
  await page.bringToFront();
  await press(panel, "Run");
  await panel.locator('[data-outcome="done"]').waitFor();
  expect(await page.evaluate("ran")).toEqual([
    { id: "create", code: "UPPER", amount: 19.99, currency: "CNY", urgent: true },
  ]);

  await page.goto(`${url}/counter`);
  await composer(panel).fill("/");
  await panel.getByRole("option", { name: "Pick" }).click();
  await panel.getByText("1–50 of 70").waitFor();
  expect(await panel.getByRole("searchbox").count()).toBe(0);
  await press(panel, "Next");
  await panel.getByRole("radio", { name: "Row 69" }).check();
  await press(panel, "Run");
  await expect.poll(() => page.evaluate("page.invokes[0]?.request.input")).toEqual({ record: "r69" });
});
