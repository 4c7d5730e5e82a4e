import { expect, test } from "vitest";
import { browserForFile } from "./support";

const { open } = browserForFile();
const ids = ({ records }) => records.map(({ id }) => id);
const where = (field, op, value) => [{ field, op, value }];

/** 3,000 orders, of which five are rendered. Only a paid order's row has the button that cancels it. */
function desk() {
  window.orders = Array.from({ length: 3000 }, (_, n) => ({
    id: n + 1,
    customer: `Firm ${n % 7}`,
    total: n + 0.5,
    status: n % 2 ? "paid" : "open",
    card: `4111-${100000 + n}`,
    cost: 7,
  }));
  let first = 0;
  window.show = (at = first) => {
    first = at;
    document.querySelector("ul").innerHTML = orders
      .slice(at, at + 5)
      .map(
        ({ id, status }) => `<li data-pling-record="${id}"><span data-pling-field="status">${status}</span>
        ${status === "paid" ? `<button data-pling-tool="cancel" onclick="change(${id}, 'cancelled')">Cancel</button>` : ""}`,
      )
      .join("");
  };
  window.change = (id, status) => {
    orders = orders.map((order) => (order.id === id ? { ...order, status } : order));
    show();
  };
  show();
  pling.collection({
    id: "orders",
    fields: ({ customer, total, status, card, note }) => ({
      customer,
      total,
      status,
      note,
      card: pling.sensitive(card),
    }),
    rowLabel: ({ id }) => `Order ${id}`,
    rows: () => orders,
    reveal: (row) => setTimeout(() => show(orders.indexOf(row)), 30),
    actions: [
      {
        id: "ship",
        desc: "Ship",
        available: ({ status }) => status === "paid" || `It is ${status}.`,
        run: (_, { id }) => change(id, "shipped"),
      },
      { id: "drop", desc: "Drop", run: (_, row) => void orders.splice(orders.indexOf(row), 1) },
    ],
  });
  pling.action({ id: "add", desc: "Add", run: () => void orders.push({ id: "new", status: "open" }) });
}

const openDesk = () =>
  open(`<p data-pling-record="me" data-pling-label="My account"></p><ul></ul><p role="status"></p>`, desk);

test("a collection's rows are records, once each, whether or not they are rendered", async () => {
  const app = await openDesk();
  await app.read("show(500)");
  const view = await app.describe({ window: "overview" });
  expect(view.recordsTotal).toBe(3001);
  expect(view.collections).toEqual([
    { id: "orders", total: 3000, fields: ["customer", "total", "status", "note", "card"] },
  ]);
  expect(view.records.filter(({ inViewport }) => inViewport).map(({ position }) => position)).toContain(502);
  expect(ids(view)).toHaveLength(1 + 30 + 5 + 15);
  expect(view.capabilities.filter(({ record }) => record?.total === 3000).map(({ id }) => id)).toEqual([
    "cancel",
    "ship",
    "drop",
  ]);
  expect(ids(await app.describe({ query: "order 2800 paid" }))).toEqual(["2800"]);
  expect(ids(await app.describe({ offset: 2999, limit: 5 }))).toEqual(["2999", "3000"]);
  const one = await app.describe({ record: ["2801", "me"] });
  expect(one.records[0]).toMatchObject({ label: "Order 2801", fields: { total: 2800.5, card: "[hidden]" } });
  expect(one.unavailable).toMatchObject([{ id: "ship@2801", reason: "It is open." }]);
  expect(JSON.stringify(app.heard)).not.toMatch(/4111|cost/);
});

test("conditions, order and sums cover the whole collection", async () => {
  const app = await openDesk();
  const paid = [...where("status", "eq", "paid"), ...where("total", "gt", 2990)];
  const top = await app.describe({ where: paid, sort: { field: "total", order: "desc" }, limit: 2 });
  expect([ids(top), top.recordWindow]).toMatchObject([
    ["3000", "2998"],
    { total: 5, next: 2, collection: "orders" },
  ]);
  const { recordWindow } = await app.describe({ summarize: { op: "sum", field: "total", by: "status" } });
  expect(recordWindow.groups).toEqual([
    { key: "paid", count: 1500, value: 2250750 },
    { key: "open", count: 1500, value: 2249250 },
  ]);
  const { error } = await app.ask({ method: "describe", input: { where: where("cost", "eq", 7) } });
  expect(error).toMatchObject({
    code: "INVALID_CONDITION",
    message: expect.stringContaining("There are: id, customer"),
  });
});

test("no question tells anything of a hidden value, even where another row quotes it", async () => {
  const app = await openDesk();
  await app.read(
    `orders[1].note = "Paid by " + orders[2500].card; document.querySelector("[role=status]").append(orders[2600].card)`,
  );
  const asked = [
    { where: where("card", "contains", "4111") },
    { sort: { field: "card" } },
    { summarize: { op: "count", by: "card" } },
  ];
  for (const input of asked)
    expect((await app.ask({ method: "describe", input })).error.message).toContain("is hidden");
  for (const input of [{ query: "4111" }, { where: where("note", "contains", "4111-1025") }])
    expect(ids(await app.describe(input))).toEqual([]);
  expect((await app.describe({ record: "2" })).records[0].fields.note).toBe("Paid by [hidden]");
  expect(JSON.stringify(app.heard)).not.toContain("4111");
});

test("an action needs no element, or has its row rendered, and the evidence is the collection's", async () => {
  const app = await openDesk();
  const shipped = await app.run("ship", { record: "2800" });
  expect(shipped.changed.records).toEqual({
    added: [],
    removed: [],
    updated: [{ id: "2800", fields: ["status"] }],
  });
  expect(shipped.after.records[0].fields.status).toBe("shipped");
  expect(await app.refusal("ship", { record: "2800" })).toEqual({
    code: "ACTION_UNAVAILABLE",
    message: "It is shipped.",
  });
  expect((await app.invoke("ship", { record: "9999" })).error.code).toBe("INVALID_REQUEST");

  await app.describe();
  await app.read("for (const id of [2, 4]) change(id, 'open')");
  expect((await app.describe()).ids).toContain("cancel");
  expect((await app.run("cancel", { record: "1500" })).changed.records.updated).toEqual([
    { id: "1500", fields: ["status"] },
  ]);
  expect((await app.run("drop", { record: "77" })).changed.records.removed).toEqual(["77"]);
  expect((await app.run("add")).changed.records.added).toEqual(["new"]);
});

test("a row that proves riskier once it is rendered does not run, and another list's equal id is not the collection's", async () => {
  const app = await openDesk();
  await app.read(`document.body.insertAdjacentHTML("beforeend",
    '<p data-pling-record="900"><i data-pling-field="remark">Hi</i><button data-pling-tool="like">Like</button>')`);
  expect((await app.describe()).capabilities.find(({ id }) => id === "like").record.total).toBe(1);
  expect((await app.describe({ record: "900", focus: "like" })).records[0].fields).toEqual({ remark: "Hi" });
  expect((await app.describe({ record: "900", focus: "ship" })).records[0].label).toBe("Order 900");
  await app.read(
    `{ const plain = show; show = (at) => { plain(at); document.querySelector("button").dataset.plingKind = "danger" } }; 0`,
  );
  expect((await app.refusal("cancel", { record: "1500" }, { approved: true })).code).toBe(
    "PERMISSION_DENIED",
  );
});

/** A server with 1,200 rows, which pages by 100. `window.twist` may spoil an answer. */
function remote() {
  const all = Array.from({ length: 1200 }, (_, n) => ({ id: `p${n}`, stock: n % 10, pin: `pin-${n}` }));
  Object.assign(window, { asked: [], twist: (page) => page });
  window.options = {
    id: "parts",
    fields: ({ stock, pin }) => ({ stock, pin: pling.sensitive(pin) }),
    async list({ where = [], query = "", cursor = 0, limit }) {
      asked.push({ where, query, cursor });
      const rows = all.filter(
        (row) => where.every(({ field, value }) => row[field] === value) && row.pin.includes(query),
      );
      const end = cursor + Math.min(limit, 100);
      return twist(
        {
          rows: structuredClone(rows.slice(cursor, end)),
          next: end < rows.length ? end : null,
          total: rows.length,
        },
        cursor,
      );
    },
    get: async (id) => structuredClone(all.find((row) => row.id === id)),
    actions: [
      { id: "restock", desc: "Restock", run: (_, { id }) => void all.find((row) => row.id === id).stock++ },
    ],
  };
  pling.collection(options);
}

const EMPTY = { where: where("stock", "eq", 0), summarize: { op: "count" } };

test("a server does what it says that it applies, and the rest is done over its pages", async () => {
  const app = await open("", remote);
  const requests = () => app.read("asked.splice(0)");
  expect((await app.describe()).recordsTotal).toBe(1200);
  expect(await requests()).toHaveLength(1);
  expect((await app.describe(EMPTY)).recordWindow).toMatchObject({ total: 120, groups: [{ count: 120 }] });
  expect((await requests()).map(({ where }) => where.length)).toEqual(Array(12).fill(0));

  await app.read(`options.applies = ["where", "query"]`);
  expect((await app.describe(EMPTY)).recordWindow).toEqual(
    expect.not.objectContaining({ partial: expect.anything() }),
  );
  expect(await requests()).toEqual([{ where: EMPTY.where, query: "", cursor: 0 }]);
  // It would find a row by its hidden field, and it ignores every operator but one.
  expect((await app.describe({ query: "pin-11" })).recordWindow.total).toBe(0);
  expect((await app.describe({ where: where("stock", "gt", 3) })).recordWindow.total).toBe(0);
  await requests();
  expect((await app.ask({ method: "describe", input: { where: where("pin", "eq", "pin-3") } })).ok).toBe(
    false,
  );
  expect(await requests()).toEqual([]);
  expect((await app.run("restock", { record: "p700" })).after.records[0].fields.stock).toBe(1);
});

test.each([
  ["throws part way", "(page, at) => { if (at >= 300) throw new Error('No'); return page }", "failed", 30],
  ["repeats a cursor", "(page, at) => ({ ...page, next: Math.min(page.next, 200) })", "loop", 30],
  ["changes while it is paged", "(page, at) => ({ ...page, total: at ? 1199 : 1200 })", "changed", 120],
  ["gives a row twice", "(page, at) => ({ ...page, next: at === 0 ? 99 : page.next })", "changed", 120],
  [
    "never ends",
    "(page, at) => ({ rows: Array.from({ length: 500 }, (_, n) => ({ id: at + '-' + n, stock: 1 })), next: at + 1 })",
    "limit",
    0,
  ],
])("the answer of a server that %s is marked partial", async (_, twist, partial, total) => {
  const app = await open("", remote);
  await app.read(`twist = ${twist}; 0`);
  expect((await app.describe(EMPTY)).recordWindow).toMatchObject({ partial, total });
});

test("a server that fails or hangs gives a clear error, and the rest of the page can still be read", async () => {
  const app = await open(`<p data-pling-state="user">Ana</p>`, remote);
  await app.read(`twist = () => { throw new Error("HTTP 503") }; pling.collection({ id: "broken" }); 0`);
  expect((await app.ask({ method: "describe", input: EMPTY })).error).toEqual({
    code: "SOURCE_FAILED",
    message: 'The collection "parts" cannot be read: HTTP 503',
  });
  await app.read("twist = () => new Promise(() => {}); 0");
  expect(await app.describe()).toMatchObject({
    state: { user: "Ana" },
    collections: [{ id: "parts", partial: "failed" }],
    faults: [
      { code: "INVALID_COLLECTION" },
      { code: "SOURCE_FAILED", message: expect.stringContaining("in time") },
    ],
  });
});

test("conditions hold for rows in the DOM too, and a focus keeps to the rows of one capability", async () => {
  const row = (id, total, tool) =>
    `<p data-pling-record="${id}"><i data-pling-field="total">${total}</i><button data-pling-tool="${tool}">Go</button></p>`;
  const app = await open(
    row("a", "$1,204.50", "pay") + row("b", "$80.00", "pay") + row("c", "$900.00", "remind"),
  );
  expect(ids(await app.describe({ where: where("total", "gt", 100) }))).toEqual(["a", "c"]);
  expect(ids(await app.describe({ where: where("total", "gt", 100), focus: "pay" }))).toEqual(["a"]);
  expect((await app.describe({ summarize: { op: "sum", field: "total" } })).recordWindow).toMatchObject({
    unit: "$",
    groups: [{ value: 2184.5 }],
  });
});
