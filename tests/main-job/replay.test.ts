// Recipes from the command line, against a backend that counts its writes.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { barePage } from "../support/bare-page";
import { call, commandLine, examples, site } from "../support/world";

test("a saved task replays with other values and no model", async () => {
  const { plingside, model } = await commandLine();
  const url = `${await examples()}/todo/`;
  model.will(
    [call("add", { text: "Bread" }), call("toggle", { record: "t25" }), call("toggle", { record: "t1" })],
    "Done.",
  );
  expect(
    (await plingside("run", url, "Add bread, and tick it and the milk", "--save-recipe", "Tick")).stderr,
  ).toContain('"Tick" (text, row)');

  const inputs = ["--input", "text=Tea", "--input", "row=water the plants"];
  const replayed = await plingside("recipe", "run", "Tick", url, ...inputs);
  expect(replayed.stdout).toMatch(
    /added \[t25\] Tea[\s\S]*updated \[t25\][\s\S]*updated \[t24\][\s\S]*Done\. Steps: 3, tokens: 0/,
  );
  expect(model.requests).toHaveLength(2);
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
    /Item;Price;result;message;file line\n'=1\+1;4;done;;2\nTea;3;check;.*;3\nMilk;1;done;;4\nCafé;2,5;skipped;.*\nCafé.*skipped/,
  );
  expect(second.status).toBe(1);
});

test("a file on the order desk goes past every ordinary trouble, and every row gets its line", async () => {
  const { plingside, folder } = await commandLine();
  const origin = await examples();
  const url = `${origin}/orders/`;
  const [recipe, csv] = ["desk.json", "rows.csv"].map((name) => join(folder, name));
  const record = { match: "{{order}}" };
  const steps = [
    { capability: "open", effect: "read", record },
    { capability: "choose_carrier", input: { value: "{{carrier}}" }, expect: ["control"] },
    { capability: "carrier_confirm", sends: true },
    { capability: "write_note", input: { text: "{{note}}" }, expect: ["control"] },
    { capability: "note_confirm", sends: true },
    { capability: "ship", record, after: { status: "shipped" }, expect: ["updated"], sends: true },
  ].map((step) => ({ origin, effect: "write", ...step }));
  const inputs = ["order", "carrier", "note"].map((name) => ({ name, type: "string" }));
  writeFileSync(recipe, JSON.stringify({ format: "plingside.recipe/1", name: "Desk", url, inputs, steps }));
  const rows = [
    "1007,courier,Out of stock",
    "1050,post,",
    '2800,freight,"Ring\ntwice"',
    "9999,post,",
    "1003,post,",
  ];
  writeFileSync(csv, `Order,Carrier,Note\n${rows.join("\n")}\n`);
  const changed = async () =>
    (await (await fetch(`${url}api/orders`)).json()).filter(({ id }) =>
      ["1007", "1050", "2800"].includes(id),
    );
  const run = async (report: string, ...flags: string[]) => {
    await plingside("recipe", "run", recipe, url, "--csv", csv, "--report", join(folder, report), ...flags);
    return readFileSync(join(folder, report), "utf8").split(/,\d+\n/);
  };

  const planned = await run("dry.csv", "--dry-run");
  expect(planned[1]).toMatch(/^1050,post,,would run,.*choose_carrier ""post"".*ship Order 1050/);
  expect(planned[3]).toMatch(/failed,.*no row ""9999""/);
  expect((await changed()).map(({ status }) => status)).toEqual(["paid", "paid", "paid"]);

  expect(await run("first.csv", "--open", "run")).toEqual([
    expect.stringMatching(
      /Order,Carrier,Note,result,message,file line\n1007.*failed,.*Step 6 of 6.*out of stock/,
    ),
    expect.stringMatching(/^1050,post,,done,"Step 3, 5 had nothing to do/),
    '2800,freight,"Ring\ntwice",done,',
    expect.stringMatching(/^9999.*failed/),
    expect.stringMatching(/^1003,post,,done,"Step 3, 5, 6/),
    "",
  ]);
  expect(await changed()).toMatchObject([
    { status: "paid", carrier: "courier", note: "Out of stock" },
    { status: "shipped", carrier: "post", note: "" },
    { status: "shipped", carrier: "freight", note: "Ring twice" },
  ]);
});
