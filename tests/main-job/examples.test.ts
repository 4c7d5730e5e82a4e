// Each example's lesson, through the side panel, the host and the example's own backend.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  call,
  commandLine,
  entries,
  examples,
  press,
  send,
  sendAndAllow,
  sidePanel,
  site,
} from "../support/world";

test("the Vue to-do list: one reply completes, renames and adds", async () => {
  const { page, panel, model } = await sidePanel(`${await examples()}/todo-vue/`);
  model.will(
    [
      call("toggle", { record: "t24" }),
      call("edit", { record: "t1", text: "Buy oat milk" }),
      call("add", { text: "Bread" }),
    ],
    "All three are done.",
  );
  expect(await (await sendAndAllow(panel, "Finish the last task, make the milk oat, add bread"))()).toBe(
    "done",
  );
  expect(await page.getByRole("checkbox", { name: "Water the plants" }).isChecked()).toBe(true);
  const texts = await page.locator("li .text").allInnerTexts();
  expect([texts.length, texts[0], texts[24]]).toEqual([25, "Buy oat milk", "Bread"]);
  expect(model.results()[0]).toContain("done false → true");
});

test("the order desk: a far order, two Confirm buttons, a refund, a refusal, and no phone number", async () => {
  const url = `${await examples()}/orders/`;
  const { page, panel, model } = await sidePanel(url);
  const order = async (id) => (await (await fetch(`${url}api/orders`)).json()).find((one) => one.id === id);
  await page.locator(".orders li").first().waitFor();

  model.will(
    call("find_order", { text: "Alder" }),
    call("open", { record: "2750" }),
    call("write_note", { text: "Ring twice" }),
    call("note_confirm"),
    call("refund", { record: "2750", reason: "late" }),
    "Noted and refunded.",
  );
  const refunded = await sendAndAllow(panel, "Add a note to order 2750, and refund it as late");
  await panel.getByRole("button", { name: "Approve" }).waitFor();
  expect(await entries(panel, "question").last().innerText()).toContain("Order 2750");
  expect(await order("2750")).toMatchObject({ status: "paid", note: "Ring twice" });
  await press(panel, "Approve");
  expect(await refunded()).toBe("done");
  expect(await order("2750")).toMatchObject({ status: "refunded", reason: "late", carrier: "post" });
  expect(model.results().at(-1)).toContain("Order 2750 was refunded");
  expect(await entries(panel, "step").nth(3).innerText()).toMatch(/openOrder: note .+ → Ring twice/);

  model.will(call("find_order", { text: "1007" }), call("ship", { record: "1007" }), "Shipped!");
  expect(await (await send(panel, "Ship order 1007"))()).toBe("incomplete");
  expect(model.results().at(-1)).toContain("an item is out of stock");
  expect((await order("1007")).status).toBe("paid");
  expect(await page.locator(".orders li").count()).toBe(1);

  const sent = JSON.stringify(model.requests);
  expect(sent).toContain(`••••${(await order("2750")).phone.slice(-4)}`);
  expect(sent).not.toContain(" 555 01");
});

test("the booking form: three server-rendered pages, and the server's own validation", async () => {
  const url = `${await examples()}/booking/`;
  const { page, panel, model } = await sidePanel(url);
  model.will(
    [call("set_company", { text: "Alder Labs" }), call("set_email", { text: "events" }), call("next")],
    [call("set_email", { text: "events@example.com" }), call("next")],
    [call("set_room", { value: "Library" }), call("set_date", { text: "2099-03-02" }), call("next")],
    call("book"),
    "Booked.",
  );
  const outcome = await sendAndAllow(panel, "Book the Library for Alder Labs on 2 March 2099");
  await press(panel, "Approve");
  expect(await outcome()).toBe("done");
  expect(JSON.stringify(model.requests[1].messages.at(-1))).toMatch(/error.*email/i);
  expect(await page.getByRole("status").innerText()).toContain("Booked");
  expect(await entries(panel, "step").last().innerText()).toMatch(
    /server answered 200.*Went to \/booking\/done/s,
  );
  expect(await (await fetch(`${url}api/bookings`)).json()).toMatchObject([
    { company: "Alder Labs", email: "events@example.com", room: "Library", date: "2099-03-02" },
  ]);
});

test("the smallest page in docs/binding.md works", async () => {
  const [, script] = /## The smallest page\s+```js\n(.*?)```/s.exec(readFileSync("docs/binding.md", "utf8"));
  const { plingside } = await commandLine();
  const { stdout } = await plingside(
    "invoke",
    await site({ "/": `<script>${script}</script>` }),
    "count_up",
    "--json",
  );
  expect(JSON.parse(stdout)).toMatchObject({ ok: true, result: { count: 1 } });
});
