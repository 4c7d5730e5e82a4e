import { expect, test } from "vitest";
import { reports } from "../support/reports";
import { commandLine, examples, site } from "../support/world";
import { mcpClient } from "./support";

async function servingPage(url: string, ...flags: string[]) {
  return mcpClient((await commandLine()).home, { flags: ["--url", url, ...flags] });
}

test("with --url the first list has the page's tools, none takes a tab, and approvals are refused", async () => {
  const client = await servingPage(`${await examples()}/todo/`);
  const tools = await client.tools();
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(["toggle", "remove", "read_page"]));
  expect(
    tools.filter(({ name, inputSchema }) => name === "list_tabs" || inputSchema.properties?.tab),
  ).toEqual([]);
  expect((await client.call("toggle", { record: "t24" })).failed).toBe(false);
  expect((await client.call("remove", { record: "t24" })).failed).toBe(true);
  const bulk = { capability: "toggle", ids: ["t24"] };
  expect((await client.call("act_on_records", bulk)).failed).toBe(true);
  expect((await client.call("read_records", { ids: ["t24"] })).text).toMatch(/t24.*true/);
});

test("with --approve all, a client adds up and works on the rows of a collection, and runs a destructive action", async () => {
  const url = `${await examples()}/orders/`;
  const where = [
    { field: "status", op: "eq", value: "paid" },
    { field: "total", op: "gt", value: "$498" },
  ];
  const work = { capability: "ship", where };
  const client = await servingPage(url, "--approve", "all");
  const orders = async () => (await fetch(`${url}api/orders`)).json();
  const dear = async () => (await orders()).filter(({ status, total }) => status === "paid" && total > 498);
  const sum = (await dear()).reduce((all, { total }) => all + total, 0).toFixed(2);
  const summed = await client.call("read_records", { where, summarize: { op: "sum", field: "total" } });
  expect(summed.text).toContain(`${Number(sum)}`);
  expect((await client.call("act_on_records", work)).text).toMatch(/2 done, 1 failed.*2977.*out of stock/s);
  expect(await dear()).toMatchObject([{ id: "2977" }]);
  expect((await client.call("refund", { record: "2977", reason: "late" })).failed).toBe(false);
  expect(await dear()).toEqual([]);
});

test("every one of hundreds of actions is a tool, a value's spelling is mended, and a page's failure is a tool error", async () => {
  const page = `${reports}<script>
    pling.action({ id: "ship", desc: "Ship the order", run() { throw new Error("Out of stock"); } });
    pling.action({ id: "bill", desc: "Send the bill", run() {}, available: () => "Ship it first" });
  </script>`;
  const client = await servingPage(await site({ "/": page }));
  expect(await client.call("ship")).toEqual({ failed: true, text: expect.stringContaining("Out of stock") });
  expect(await client.call("bill")).toEqual({ failed: true, text: expect.stringContaining("Ship it first") });

  expect(await client.names()).toEqual(expect.arrayContaining(["report_1", "report_300", "report_450"]));
  expect(await client.call("report_300")).toMatchObject({ failed: false });
  expect((await client.call("print", { copies: "3", both: "true", tray: null })).text).toContain(
    '{"copies":3,"both":true}',
  );
});

test("--approve without --url is wrong usage", async () => {
  const { plingside } = await commandLine();
  expect(await plingside("mcp", "--approve", "all")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/need --url/),
  });
});
