import { expect, test } from "vitest";
import { call, entries, examples, press, send, sendAndAllow, sidePanel } from "../support/world";
import { button, composer, downloaded, expectAccessible, reads } from "./support";

const dear = (least: number) => [
  { field: "status", op: "eq", value: "paid" },
  { field: "total", op: "gt", value: `$${least}` },
];

test("the order desk: a table, a far row by /, and bulk work that outlives the host", async () => {
  const url = `${await examples()}/orders/`;
  const { panel, page, model, browser } = await sidePanel(url);
  const orders = async () => (await fetch(`${url}api/orders`)).json();
  const over = async (least: number) =>
    (await orders()).filter(({ status, total }) => status === "paid" && total > least);
  await page.locator(".orders li").first().waitFor();

  model.will(
    call("read_records", { where: dear(400), sort: { field: "total", order: "desc" } }),
    "Here they are.",
  );
  await (await sendAndAllow(panel, "Which paid orders are over $400?"))();
  const many = await over(400);
  await reads(
    entries(panel, "step"),
    new RegExp(`status is “paid” and total is more than 400.*${many.length} records match`, "s"),
  );
  await expectAccessible(panel);
  const saved = (await downloaded(panel, "Save as CSV")).text;
  expect(saved.trim().split("\n")).toHaveLength(many.length + 1);
  expect(saved).not.toContain(" 555 01");

  await composer(panel).fill("/refund 2800");
  await panel.getByRole("option", { name: /Refund an order/ }).click();
  await panel.getByRole("radio", { name: /Order 2800/ }).check();
  await panel.getByLabel("reason").selectOption("late");
  await press(panel, "Run");
  await press(panel, "Approve");
  await reads(entries(panel, "summary").nth(1), "Done");
  expect((await orders())[1799]).toMatchObject({ id: "2800", status: "refunded" });

  const wanted = await over(494);
  model.will(call("act_on_records", { capability: "ship", where: dear(494) }));
  await send(panel, "Ship every paid order over $494");
  await panel.getByRole("checkbox", { name: `Order ${wanted[0].id}` }).uncheck();
  await reads(entries(panel, "question").last(), `Run this on ${wanted.length - 1} records?`);
  await expectAccessible(panel);
  await press(panel, "Approve");
  await reads(entries(panel, "job"), /left/);
  browser.killHost();
  await reads(entries(panel, "problem"), "This job was interrupted");
  await reads(entries(panel, "job"), /\d+ not run/);
  await expectAccessible(panel);

  await press(panel, "History");
  await button(panel, /^Which paid orders/).click();
  await press(panel, "Resume");
  await press(panel, "Approve");
  await button(panel, "Try the failed rows again").waitFor();
  const left = (await over(494)).map(({ id }) => id);
  const lines = (await downloaded(entries(panel, "job").last(), "Download report", panel)).text
    .trim()
    .split("\n");
  expect(lines).toHaveLength(wanted.length + 1);
  for (const line of lines.slice(1)) {
    const id = line.slice(0, 4);
    if (!line.includes(",check,")) expect([id, line.includes(",done,")]).toEqual([id, !left.includes(id)]);
    if (id.endsWith("7") && line.includes(",failed,")) expect(line).toContain("out of stock");
  }
  expect(lines[1]).toContain("skipped");
});
