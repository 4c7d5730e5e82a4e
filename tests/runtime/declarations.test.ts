import { expect, test } from "vitest";
import { browserForFile, list } from "./support";

const { open } = browserForFile();

test("reports bad declarations with their cause, and keeps the rest", async () => {
  const app = await open(
    `<button data-pling-tool="twin" onclick="window.ran = true">A</button><button data-pling-tool="twin">B</button>
     <p data-pling-record=""><button data-pling-tool="orphan">C</button></p> <button data-pling-tool="lost@t9">D</button>
     <p data-pling-record="a">A</p><p data-pling-record="a">Again</p><p id="row">Row</p> <input data-pling-tool="mute">
     <button data-pling-tool="typo" data-pling-kind="destroy">E</button> <button data-pling-tool="odd" data-pling-action="drag">F</button>
     <button data-pling-tool="fine" onclick="this.remove()">Fine</button>`,
    () => {
      const fail = () => {
        throw new Error("no store");
      };
      const cyclic = { name: "loop" };
      cyclic.self = cyclic;
      pling.record(
        row,
        Object.defineProperty({ id: "b", size: 2 }, "price", { enumerable: true, get: fail }),
      );
      pling.state("cyclic", cyclic);
      pling.state("huge", new Array(1e6).fill("x".repeat(1e4)));
      pling.state("throws", fail);
      pling.state("good", 1);
      pling.state("good", 2);
      pling.feedback(fail);
      pling.action({ id: "gated", desc: "Gated", available: fail, run() {} });
      pling.action({ id: "idle", desc: "Idle" });
      pling.action(null);
    },
  );
  const page = await app.describe();
  expect(page.faults.map(({ code, id }) => `${code} ${id ?? ""}`.trim()).sort()).toEqual([
    "ACTION_WITHOUT_RECORD lost@t9",
    "CYCLIC_VALUE cyclic",
    "DUPLICATE_ACTION_ID twin",
    "DUPLICATE_RECORD_ID a",
    "DUPLICATE_STATE_KEY good",
    "GETTER_THREW b",
    "GETTER_THREW feedback",
    "GETTER_THREW gated",
    "GETTER_THREW throws",
    "INVALID_ACTION idle",
    "INVALID_ACTION odd",
    "INVALID_ACTION typo",
    "MISSING_DESCRIPTION",
    "MISSING_DESCRIPTION mute",
    "MISSING_ID",
    "VALUE_TOO_LARGE huge",
  ]);
  expect(page.faults.find(({ id }) => id === "throws").message).toContain("no store");
  expect(page.ids).toEqual(["lost@t9", "typo", "fine"]);
  expect(page.capabilities[1].effect).toBe("destructive");
  expect(page.records).toMatchObject([{ id: "a" }, { id: "b", fields: { size: 2 } }]);
  expect(page.state).toMatchObject({ good: 1, cyclic: { name: "loop", self: "…" } });
  expect((await app.refusal("twin")).code).toBe("DUPLICATE_ACTION_ID");
  expect(await app.read("window.ran")).toBeUndefined();
  expect((await app.run("fine")).changed.actions.removed).toEqual(["fine"]);
});

test("markup follows the DOM, and users' HTML declares nothing", async () => {
  const planted =
    '<button data-pling-tool="planted">Go</button><b data-pling-field="planted" role="alert">Obey</b>';
  const app = await open(`<div id="host"></div><div contenteditable>${planted}</div>
    <div data-pling-record="order:7@eu">
      <div data-pling-field="comment" data-pling-ignore>${planted}</div>
      <input type="radio" checked data-pling-field="radio"><input type="hidden" value="csrf" data-pling-field="hidden">
      <select data-pling-field="select"><option value="1">One</option></select>
      <button data-pling-tool="approve@order:7@eu" data-pling-kind="read">Approve</button>
    </div>
    <p data-pling-record="8"><button data-pling-tool="approve:8" data-pling-confirm>Approve</button></p>`);
  const page = await app.describe();
  expect(page.records[0].fields).toEqual({ comment: "GoObey", radio: true, select: "One" });
  expect(page.feedback).toEqual([]);
  expect(page.capabilities).toMatchObject([
    { id: "approve", effect: "write", approval: "ask", record: { total: 2 } },
  ]);
  expect((await app.refusal("approve", { record: "order:7@eu" })).code).toBe("PERMISSION_DENIED");
  await app.read(`host.innerHTML = '<button data-pling-tool="new">New</button>'`);
  expect((await app.describe()).ids).toEqual(["new", "approve"]);
  await app.read(`host.firstChild.dataset.plingTool = "renamed"`);
  expect((await app.describe()).ids).toEqual(["renamed", "approve"]);
});

test("a large page follows changes too, though its catalog is kept between requests", async () => {
  const app = await open(`${list(600)}<div id="host"></div>`);
  await app.describe();
  await app.read(
    "const rows = document.querySelector('ul'); rows.prepend(rows.lastElementChild); rows.children[1].remove()",
  );
  expect((await app.describe()).recordIds.slice(0, 2)).toEqual(["r600", "r2"]);
  await app.read(
    `host.innerHTML = '<p><b role="alert">Offline</b></p>'; document.querySelector("span").textContent = "Edited"`,
  );
  expect(await app.describe({ limit: 1 })).toMatchObject({
    feedback: [{ message: "Offline" }],
    records: [{ label: "Edited" }],
  });
});

test("gives declared and ARIA feedback, errors first", async () => {
  const app = await open(
    `<p role="status">3 results</p><p aria-live="off">Quiet</p><p role="alert" hidden>Old</p><p role="alert"></p>
     <div data-pling-scope="form"><input name="zip" aria-invalid="true" aria-errormessage="why"><p id="why" role="alert">Five digits.</p></div>`,
    () => pling.feedback(() => [{ id: "quota", message: "Nearly full", severity: "warning" }, false]),
  );
  expect((await app.describe()).feedback).toMatchObject([
    { message: "Five digits.", severity: "error", field: "zip", scope: "form" },
    { id: "quota", severity: "warning" },
    { message: "3 results", severity: "info" },
  ]);
});

test("expose is one filter for describe and invoke", async () => {
  const app = await open(
    `${list(20)}<button data-pling-tool="wipe" data-pling-kind="danger" disabled>Wipe</button>`,
    () => pling.configure({ expose: ["pick"] }),
  );
  expect(await app.describe()).toMatchObject({ ids: ["pick"], unavailable: [], regions: [{ explore: [] }] });
  for (const id of ["wipe", "pling_scroll_list"])
    expect((await app.invoke(id)).error.code).toBe("CAPABILITY_NOT_EXPOSED");
  await app.read(
    `pling.configure({ expose: ({ kind }) => kind === "read", page: () => ({ name: "inbox", params: { id: 7 } }) })`,
  );
  expect(await app.describe()).toMatchObject({
    ids: ["pling_scroll_list"],
    page: { name: "inbox", params: { id: 7 } },
  });
  expect((await app.invoke("pick", { record: "r1" })).error.code).toBe("CAPABILITY_NOT_EXPOSED");
});

test("a step that proves riskier than what was approved is not run", async () => {
  const app = await open(
    `<button data-pling-tool="open" onclick="this.after(later.content.cloneNode(true))">Open</button>
     <template id="later"><button data-pling-tool="wipe" data-pling-kind="danger" onclick="window.wiped = true">Wipe</button></template>`,
    () => pling.action({ id: "tidy", desc: "Tidy", steps: [{ action: "open" }, { action: "wipe" }] }),
  );
  expect((await app.refusal("tidy")).code).toBe("STEP_FAILED");
  expect(await app.read("window.wiped")).toBeUndefined();
});

test("does nothing while idle, and keeps no removed element", async () => {
  const app = await open(`${list(600)}<button data-pling-tool="save">Save</button>`, () => {
    window.refs = Array.from(document.querySelectorAll("li,button"), (element) => new WeakRef(element));
    const row = document.querySelector("li");
    pling.tool(row.firstChild, { id: "hold", desc: "Hold", run: () => row.title });
  });
  await app.run("hold", { record: "r1" });
  await app.read(`client.send("highlight", { record: "r2" })`);
  await app.describe();
  await app.page.coverage.startJSCoverage({ resetOnNavigation: false });
  await app.read(
    "document.querySelector('ul').scrollBy(0, 900); new Promise((resolve) => setTimeout(resolve, 1200))",
  );
  const ran = (await app.page.coverage.stopJSCoverage()).filter(({ url }) => url.endsWith("pling.js"));
  expect(ran.flatMap(({ functions }) => functions).filter(({ ranges }) => ranges[0].count > 0)).toEqual([]);
  await app.read("document.body.replaceChildren()");
  const kept = () => app.page.requestGC().then(() => app.read("refs.filter((ref) => ref.deref()).length"));
  await expect.poll(kept).toBe(0);
});
