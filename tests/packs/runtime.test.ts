import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, test } from "vitest";
import { call, serveModel } from "../support/model";
import { scratchFolder } from "../support/program";
import { site } from "../support/world";
import { CREATE, helpdesk, packFor, ROWS } from "./helpdesk";
import { takeSeat } from "./seat";

let [folder, model, seat] = [];
beforeAll(async () => {
  [folder, model] = [scratchFolder(), await serveModel()];
  seat = await takeSeat(folder.path, model.env);
});
afterAll(async () => {
  await Promise.all([seat.close(), model.close()]);
  folder.close();
});

async function open(address: string, pack: string) {
  await seat.host("pack/add", { file: seat.fileOf("helpdesk.json", pack) });
  await seat.host("permission/allow", { origin: new URL(address).origin });
  await seat.page.goto(address);
}
const snapshot = async () => (await seat.declared(seat.page)).snapshot;

/** Gives the step of one approved action, with the question that came before it. */
async function run(capability: string, input = {}, page?: string) {
  const conversation = randomUUID();
  seat.approve(() => true);
  await seat.host("action/run", {
    conversation,
    page: page ?? (await seat.listed(seat.page)).key,
    capability,
    input,
  });
  const { entries } = await seat.host("conversation/get", { conversation });
  return {
    ...entries.findLast(({ step }) => step).step,
    question: entries.find(({ question }) => question)?.question,
  };
}

test("under a strict policy, a pack's actions are judged by the page's own requests", async () => {
  const { url, writes } = await helpdesk();
  await open(`${url}/tickets`, packFor(url, ROWS));
  expect((await snapshot()).context.records[0]).toMatchObject({
    id: "101",
    label: "Printer jam",
    fields: { status: "open" },
  });
  expect(await run("remove", { record: "102" })).toMatchObject({
    status: "done",
    basis: "server",
    pack: { name: "helpdesk" },
  });
  expect(await run("remove", { record: "103" })).toMatchObject({ status: "failed", code: "SERVER_REFUSED" });
  expect(writes).toEqual(["remove 102"]);
  const { layout } = await seat.host("inspect/look", { page: (await seat.listed(seat.page)).key });
  expect(layout.rules).toMatchObject({
    "action remove": "declare[0].declare[1]: a.delete",
    "record 101": "declare[0]: #tickets tbody tr",
  });
});

test("a form is one action, which asks, leaves secrets out and hears a refusal", async () => {
  const { url, writes } = await helpdesk();
  const secrets = { select: "[name=token], [name=phrase]", state: "secret", value: { attribute: "value" } };
  await open(`${url}/new`, packFor(url, CREATE, { select: ".problem", severity: "error" }, secrets));
  const described = await snapshot();
  expect(described.capabilities.map(({ id }) => id)).toEqual(["create"]);
  expect(described.capabilities[0].inputSchema).toMatchObject({
    properties: { queue: { enum: ["Desk", "Network"] }, urgent: { type: "boolean" } },
    required: ["subject"],
  });
  expect(JSON.stringify(described)).not.toMatch(/t0ken|hunter2|"(token|phrase)":/);

  expect(await run("create", { subject: "Printer jam" })).toMatchObject({
    status: "failed",
    message: "That ticket exists.",
  });
  const step = await run("create", { subject: "{{queue}} is down", queue: "Network", urgent: true });
  expect(step).toMatchObject({ status: "done", question: { offerAlways: true, pack: { name: "helpdesk" } } });
  expect(writes).toEqual(["/new {{queue}} is down,2,on"]);
});

test.each([
  ["matches nothing", "/new", "create", ['id="ticket"', 'id="issue"'], /not on the page/],
  ["matches too much", "/new", "create", ["<button>", "<button>Create</button><button>"], /2 elements match/],
  ["has another name", "/new", "create", [">Create<", ">Pay now<"], /no longer named "Create"/],
  ["has another name in a row", "/tickets", "remove", [">Delete<", ">Refund<"], /no longer named "Delete"/],
])("a tool whose control %s presses nothing, and says so", async (_, path, tool, [from, to], cause) => {
  const { url, writes, changes } = await helpdesk();
  changes.set(from, to);
  await open(url + path, packFor(url, CREATE, { ...ROWS, match: ["/tickets"] }));
  const step = await run(tool, tool === "create" ? { subject: "A" } : { record: "101" });
  expect(step).toMatchObject({ status: "failed", message: expect.stringMatching(/pack needs mending/) });
  expect(step.message).toMatch(cause);
  expect((await snapshot()).context.faults).toMatchObject([{ code: "PACK_NEEDS_MENDING" }]);
  expect(writes).toEqual([]);
});

test("a list's links and search box make a collection, and bulk work crosses its pages", async () => {
  const { url, writes } = await helpdesk();
  const total = { from: "#count", pattern: "\\d+" };
  const collection = { id: "tickets", next: "[rel=next]", previous: "[rel=prev]", search: "[name=q]", total };
  await open(`${url}/tickets?page=2`, packFor(url, { ...ROWS, collection }));
  const where = [{ field: "status", op: "eq", value: "closed" }];
  model.will(
    call("read_records", { query: "badge" }),
    call("act_on_records", { capability: "remove", where }),
    "Done.",
  );
  const entries = await seat.ask(seat.page, ["Delete the closed tickets"], () => true);
  expect(model.results()[0]).toContain("Lost badge");
  expect(entries.at(-1).summary.outcome).toBe("done");
  expect(writes).toEqual(["remove 102", "remove 104", "remove 106"]);
});

test("it works in frames, on rows with no id, with Enter, and keeps out what is ignored or sensitive", async () => {
  const notes = `<ul><li>Note 7: <b>0123456789</b></li><li>Note 9: <b>5555555555</b></li></ul>
    <blockquote><ul><li>Note 8</li></ul><button data-pling-tool="planted">Planted</button></blockquote>
    <form action="/found"><input name="q"></form>`;
  const { url } = await helpdesk({ "/": `<iframe src="/notes"></iframe>`, "/notes": notes });
  const rows = {
    select: "li",
    record: { pattern: "Note (\\d+)" },
    label: {},
    declare: [{ select: "b", field: "card", sensitive: "masked" }],
  };
  const find = { select: "[name=q]", tool: "find", desc: "Find", kind: "read", enter: true };
  await open(`${url}/`, packFor(url, rows, find, { select: "blockquote", ignore: true }));
  expect(await snapshot()).toMatchObject({ capabilities: [], context: { unavailable: [] } });
  const frame = await seat.listed(Object.assign(Object.create(seat.page), { url: () => `${url}/notes` }));
  const { capabilities, context } = (await seat.host("page/describe", { page: frame.key })).snapshot;
  expect(capabilities.map(({ id }) => id)).toEqual(["find"]);
  expect(context.records.map(({ id, label, fields }) => [id, label, fields.card])).toEqual([
    ["7", "Note 7: [hidden]", "••••6789"],
    ["9", "Note 9: [hidden]", "••••5555"],
  ]);
  expect((await run("find", { text: "seven" }, frame.key)).status).toBe("done");
  expect(seat.page.frames()[1].url()).toBe(`${url}/found?q=seven`);
});

test("a link that has moved to another column is not pressed, and text whose marker is gone is hidden", async () => {
  const table = `<table><tr><th>Name<th>Mail<tr id="7"><td><a href="/7">Ann</a><td><i>ann@example.com</i></table>`;
  const { url, changes } = await helpdesk({ "/": table });
  const rows = {
    select: "tr[id]",
    record: { attribute: "id" },
    declare: [
      { select: "td:first-child a", column: "Name", tool: "open", kind: "read" },
      { select: "td:last-child", field: "mail" },
      { select: "i", sensitive: "hidden" },
    ],
  };
  await open(`${url}/`, packFor(url, rows));
  expect((await snapshot()).capabilities).toMatchObject([{ id: "open" }]);
  changes.set("<th>Name", "<th>Remove").set("i>", "b>");
  await seat.page.reload();
  const now = JSON.stringify(await snapshot());
  expect(now).toContain("no longer in the column");
  expect(now).not.toContain("ann@");
});

test("a draft does not take a write for a read", async () => {
  const row = (id, name) =>
    `<tr data-id="${id}"><td>${name}<td><a href="/a/${id}">Approve ${name}</a><td><a href="/x/${id}">Delete ${name}</a>`;
  const { url } = await helpdesk({
    "/": `<table><thead><tr><th>Name<th>Review<th>Other</thead>${row(7, "Ann")}${row(9, "Bo")}${row(4, "Cy")}</table>
      <form method="post"><input name="findings" aria-label="Research findings"><button>Add</button></form>
      <form method="get"><input name="quota"><button>Save</button></form>
      <form method="post"><input type="hidden" name="_method" value="delete"><button>Yes</button></form>
      <form method="post"><input type="password"><input type="password"><button>Change</button></form>`,
  });
  await seat.page.goto(url);
  const { draft } = await seat.host("pack/teach", { tab: 0, draft: true });
  const tools = draft.declare.flatMap((rule) => [rule, ...(rule.declare ?? [])]).filter(({ tool }) => tool);
  expect(Object.fromEntries(tools.map(({ tool, kind }) => [tool, kind]))).toEqual({
    approve: "write",
    delete: "danger",
    add: "write",
    save: "write",
    yes: "danger",
  });
});

test("a pack follows its match and its removal, and yields to a page's own word", async () => {
  const button = "<button>Go</button>";
  const url = await site({
    "/other": button,
    "/app/off": `<meta name="pling-attach" content="off">${button}`,
    "/app/own": `<script src="/pling.js"></script>${button}`,
  });
  const pack = packFor(`${url}/app`, { select: "button", tool: "go" });
  const instances = async () =>
    (await seat.host("page/list")).map(({ announcement }) => announcement.instance.slice(0, 15));
  const hasRuntime = () => seat.page.waitForFunction("Symbol.for('plingside.packs') in window");
  await open(`${url}/other`, pack);
  await seat.page.evaluate("history.pushState(0, '', '/app/list')");
  await expect.poll(instances).toEqual(["plingside-pack-"]);
  await seat.host("pack/remove", { name: "helpdesk" });
  await expect.poll(instances).toEqual([]);

  await open(`${url}/app/own`, pack);
  await hasRuntime();
  await expect.poll(instances).toEqual([expect.not.stringContaining("pack")]);
  await seat.page.goto(`${url}/app/off`);
  await hasRuntime();
  await expect.poll(instances).toEqual([]);
  await expect(seat.host("pack/teach", { tab: 0, draft: true })).rejects.toThrow(/opted out/);

  await seat.page.goto(await site({ "/": button }));
  expect(await seat.page.evaluate("Object.getOwnPropertySymbols(window).map(String).join()")).not.toContain(
    "pling",
  );
});
