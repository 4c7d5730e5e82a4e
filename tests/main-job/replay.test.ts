// Recipes from the command line, against a backend that counts its writes.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { barePage } from "../support/bare-page";
import { call, commandLine, examples, site } from "../support/world";

test("a saved task replays with other values and no model, and stops at a mismatch", async () => {
  const { plingside, model } = await commandLine();
  const url = `${await examples()}/todo/`;
  model.will(
    [call("add", { text: "Bread" }), call("toggle", { record: "t25" }), call("toggle", { record: "t1" })],
    "Done.",
  );
  expect(
    (await plingside("run", url, "Add bread, and tick it and the milk", "--save-recipe", "Tick")).stderr,
  ).toContain('"Tick" (text, row)');

  const replay = (row: string) =>
    plingside("recipe", "run", "Tick", url, "--input", "text=Tea", "--input", `row=${row}`);
  const replayed = await replay("water the plants");
  expect(replayed.stdout).toMatch(
    /added \[t25\] Tea[\s\S]*updated \[t25\][\s\S]*updated \[t24\][\s\S]*Done\. Steps: 3, tokens: 0/,
  );
  expect(model.requests).toHaveLength(2);

  // That task is done already, and toggling would reopen it.
  const stopped = await replay("t3");
  expect(stopped).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Step 3 of 3 \(toggle\).*should have done = false/),
  });
  expect(stopped.stdout).not.toContain("[t3]");
});

test("a CSV from Excel resumes after a killed host, and repeats no write", async () => {
  const { plingside, start, folder, home } = await commandLine();
  const writes: string[] = [];
  const url = await site({
    "/": barePage(`page.capabilities = [{ id: "order", description: "Order" }];
      page.invoke = async ({ input }) => (await fetch("/order", { method: "POST", body: input.item + " " + input.price })).json();`),
    "/order": async (request, response) => {
      const order = await text(request);
      if (order.startsWith("Locked"))
        return response.end('{"error":{"code":"ACTION_UNAVAILABLE","message":"Out of stock"}}');
      writes.push(order);
      // The third write is never answered.
      return writes.length === 3 ? undefined : response.end("{}");
    },
  });
  const [recipe, csv, report] = ["order.json", "rows.csv", "report.csv"].map((name) => join(folder, name));
  writeFileSync(
    recipe,
    JSON.stringify({
      format: "plingside.recipe/1",
      name: "Order",
      url,
      inputs: [
        { name: "item", type: "string" },
        { name: "price", type: "number" },
      ],
      steps: [
        {
          origin: url,
          capability: "order",
          effect: "write",
          input: { item: "{{item}}", price: "{{price}}" },
        },
      ],
    }),
  );
  const rows = ["Café;2,5", "Café;2,5", "Locked;1", "Tea;3", "=1+1;4"];
  writeFileSync(csv, `\ufeffItem;Price\r\n${rows.join("\r\n")}\r\n`);

  const first = start("recipe", "run", recipe, url, "--csv", csv);
  await expect.poll(() => writes.length).toBe(3);
  process.kill(Number(readFileSync(join(home, "host.log"), "utf8").match(/pid=(\d+)/)[1]), "SIGKILL");
  expect(await first.ended).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/host stopped.*\nhint: /),
  });

  // The person corrects a row, and sorts the file.
  writeFileSync(csv, `\ufeffItem;Price\r\n${rows.with(2, "Milk;1").toReversed().join("\r\n")}\r\n`);
  const second = await plingside("recipe", "run", recipe, url, "--csv", csv, "--report", report);
  expect(writes).toEqual(["Café 2.5", "Café 2.5", "Tea 3", "=1+1 4", "Milk 1"]);
  expect(readFileSync(report, "utf8")).toMatch(
    /2,'=1\+1,4,done,\n3,Tea,3,check,.*\n4,Milk,1,done,\n5,Café,"2,5",skipped,\n6,.*skipped/,
  );
  expect(second.status).toBe(1);
});

test("a half-done row of the order desk resumes on its own order, whichever is open", async () => {
  const { plingside, folder } = await commandLine();
  const origin = await examples();
  const url = `${origin}/orders/`;
  const setNote = (id: string, value: string) =>
    fetch(`${url}api/orders/${id}/note`, { method: "POST", body: JSON.stringify({ value }) });
  const [recipe, csv] = ["desk.json", "rows.csv"].map((name) => join(folder, name));
  const steps = [
    { capability: "find_order", effect: "read", input: { text: "{{order}}" } },
    { capability: "open", effect: "read", record: { match: "{{order}}" } },
    { capability: "choose_carrier", input: { value: "courier" }, expect: ["control"] },
    { capability: "carrier_confirm" },
    { capability: "write_note", input: { text: "{{note}}" }, expect: ["control"] },
    { capability: "note_confirm" },
  ].map((step) => ({ origin, effect: "write", ...step }));
  const inputs = ["order", "note"].map((name) => ({ name, type: "string" }));
  writeFileSync(recipe, JSON.stringify({ format: "plingside.recipe/1", name: "Desk", url, inputs, steps }));

  // The desk will not confirm a note that the order has already.
  await setNote("1501", "Ring twice");
  writeFileSync(csv, "order,note\n1501,Ring twice\n");
  expect((await plingside("recipe", "run", recipe, url, "--csv", csv)).stdout).toMatch(
    /failed\. Step 6 of 6/,
  );

  await setNote("1501", "");
  writeFileSync(csv, "order,note\n1002,Back door\n1501,Ring twice\n");
  const resumed = await plingside("recipe", "run", recipe, url, "--csv", csv);
  const orders = await (await fetch(`${url}api/orders`)).json();
  expect(orders.filter(({ note, carrier }) => note || carrier !== "post")).toMatchObject([
    { id: "1002", carrier: "courier", note: "Back door" },
    { id: "1501", carrier: "courier", note: "Ring twice" },
  ]);
  expect(resumed.stdout.match(/^carrier_confirm/gm)).toHaveLength(1);
  expect(resumed.status, resumed.stdout).toBe(0);
});
