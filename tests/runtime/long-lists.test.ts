import { expect, test } from "vitest";
import { browserForFile, list } from "./support";

const { open } = browserForFile();
const ids = ({ records }) => records.map(({ id }) => id);
const rows = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => `r${from + n}`);

test("an overview has the first rows, those in view and the last, each once", async () => {
  const app = await open(list(600));
  expect(ids(await app.describe({ window: "overview" }))).toEqual([...rows(1, 30), ...rows(586, 600)]);
  await app.read(`document.querySelector("ul").scrollTop = 5000`);
  const { records, recordsTotal } = await app.describe({ window: "overview" });
  expect(ids({ records })).toEqual([...rows(1, 30), ...rows(101, 106), ...rows(586, 600)]);
  expect([records[30], recordsTotal]).toMatchObject([{ position: 101, inViewport: true }, 600]);
});

test("an invoke brings an overview of the settled page only when asked, and with no secret", async () => {
  const app = await open(`${list(40)}<p data-pling-state="said"></p>`, () => {
    pling.state("pin", () => pling.sensitive("8841-pin"));
    document.querySelector("ul").onclick = () =>
      setTimeout(() => document.querySelector("p").append("Picked with 8841-pin."), 50);
  });
  const { overview } = await app.invoke("pick", { record: "r40" }, { overview: true });
  expect(overview.context.state.said).toBe("Picked with [hidden].");
  expect(overview).toEqual((await app.ask({ method: "describe", input: { window: "overview" } })).result);
  expect(await app.invoke("pick", { record: "r40" })).not.toHaveProperty("overview");
});

test("a focus describes its capability exactly, and leaves out the others", async () => {
  const row = (n) => `<p data-pling-record="r${n}">
    <button data-pling-tool="drop" data-pling-kind="danger" ${n === 3 ? "disabled" : ""}>Drop</button>
    <select data-pling-tool="rank" data-pling-desc="Rank" ${n === 4 ? "disabled" : ""}><option>${n}</select></p>`;
  const app = await open([1, 2, 3, 4].map(row).join(""));
  const describe = async (input) => (await app.ask({ method: "describe", input })).result;
  const [whole, focused] = [await describe({}), await describe({ focus: "rank" })];
  expect(focused.capabilities).toEqual([whole.capabilities[1]]);
  expect(focused.context.unavailable.map(({ id }) => id)).toEqual(["rank@r4"]);
  expect(focused.context.records).toEqual(whole.context.records);
  expect((await app.run("rank", { record: "r1", value: "1" })).changed.actions).toBeUndefined();
});

const FAR_ROW = `<p data-pling-record="far">
  <span data-pling-field="text"><b>One</b> <i>two</i></span> <input data-pling-field="note">
  <input type="checkbox" data-pling-field="done"> <span data-pling-field="rank" data-pling-value="1"></span></p>
  <fieldset data-pling-record="group" data-pling-field="size">
    <input type="radio" name="size" aria-label="Small" checked><input type="radio" name="size" aria-label="Large"></fieldset>`;

// The runtime remembers what the rows of a long list held, and must notice every way in which one can change.
test.each([
  ["a text node's data", `$("b").firstChild.data = "Three"`, "far", "text"],
  ["a child", `$("i").remove()`, "far", "text"],
  ["a part that is hidden", `$("i").hidden = true`, "far", "text"],
  ["a part that becomes sensitive", `$("i").dataset.plingSensitive = ""`, "far", "text"],
  ["data-pling-value", `$("[data-pling-value]").dataset.plingValue = 2`, "far", "rank"],
  ["a control's value", `$("input").value = "New"`, "far", "note"],
  ["a checkbox", `$("[type=checkbox]").checked = true`, "far", "done"],
  ["a radio group", `$("[aria-label=Large]").checked = true`, "group", "size"],
])("a change to %s in a far row is reported", async (_, change, id, field) => {
  const app = await open(list(600) + FAR_ROW);
  await app.read(`window.$ = (selector) => document.querySelector(selector);
    $("ul").onclick = ({ target }) => { if (target.closest("[data-pling-record=r2]")) ${change} }; 0`);
  expect((await app.run("pick", { record: "r1" })).changed.observed).toBe(false);
  expect((await app.run("pick", { record: "r2" })).changed.records.updated).toEqual([
    { id, fields: [field] },
  ]);
  expect((await app.run("pick", { record: "r1" })).changed.observed).toBe(false);
});

// A new catalog reuses the rows of the last, and must equal one that is made from nothing.
test("after any changes, a long list is described as a new runtime would describe it", async () => {
  const app = await open(`${list(700)}<ul id="other" data-pling-scope="other"></ul>`);
  const differences = await app.page.evaluate(async () => {
    let seed = 7;
    const random = (bound) => {
      seed = (seed * 48271) % 2147483647;
      return seed % bound;
    };
    const [items, spare] = [document.querySelector("ul").children, []];
    const changes = [
      (item) => item.remove() ?? spare.push(item),
      (item) => spare[0] && item.before(spare.shift()),
      () => spare[0]?.querySelector("button")?.setAttribute("data-pling-tool", "away"),
      (item) => other.append(item),
      (item) => item.after(item.cloneNode(true)),
      (item) => item.querySelector("button")?.remove(),
      (item) => item.setAttribute("data-pling-record", `n${random(50)}`),
      (item) => item.insertAdjacentHTML("beforeend", `<a data-pling-tool="pick@r${random(30)}">Other</a>`),
      (item) => item.insertAdjacentHTML("beforeend", `<b role="alert">Row ${random(9)} is wrong</b>`),
      (item) => item.querySelector("span").replaceChildren(`Text ${random(99)}`),
    ];
    const [found, request] = [[], { protocol: "pling.surface/0.1", id: "same", method: "describe" }];
    const look = async (runtime) => JSON.stringify((await runtime.handle(request)).result);
    for (let round = 0; round < 40; round++) {
      // The first rounds only remove rows, which mends the catalog in place.
      for (let n = 0; n < 3; n++) changes[round < 5 ? 0 : random(changes.length)](items[random(25)]);
      const fresh = pling.createPling({ markup: true, surface: false });
      if ((await look(pling)) !== (await look(fresh))) found.push(round);
      fresh.configure({ markup: false });
    }
    return found;
  });
  expect(differences).toEqual([]);
});
