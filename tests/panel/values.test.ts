// Values that nobody gave: the panel asks for them with the action's own form.
import { expect, test } from "vitest";
import { call, entries, press, send, sendAndAllow, sidePanel, site } from "../support/world";
import { billing, expectAccessible, reads } from "./support";

test("a missing value is asked for in the action's form, and cancelling runs nothing", async () => {
  const { page, panel, model } = await sidePanel(await site({ "/": billing }));
  const ran = () => page.evaluate(() => window.ran);
  model.will(call("create", { amount: "12", currency: "CNY", urgent: true, due: null }), "Created.");
  const created = await sendAndAllow(panel, "Make an urgent invoice for 12 yuan");
  await panel.getByLabel("Code needed").fill("ABC");
  await expectAccessible(panel);
  await press(panel, "Continue");
  expect(await created()).toBe("done");
  expect(await ran()).toEqual([{ id: "create", code: "ABC", amount: 12, currency: "CNY", urgent: true }]);
  expect(model.results()[0]).toContain('"code":"ABC"');

  model.will(call("send"), "Sent.");
  const sent = await send(panel, "Send the invoice");
  await panel.getByRole("radio", { name: "Invoice 1041" }).check();
  await press(panel, "Continue");
  await sent();
  expect(model.results()[1]).toContain('{"record":"i1"}');

  model.will(call("note"));
  const cancelled = await send(panel, "Leave a note");
  await press(panel, "Cancel");
  expect(await cancelled()).toBe("incomplete");
  await reads(entries(panel, "step").last(), "No value was given for text");
  expect(await ran()).toHaveLength(1);
});
