// Controls that pages build by hand, worked while the side panel has the focus.
import { expect, test } from "vitest";
import { unfocusedBrowser } from "./support";

const { open } = unfocusedBrowser();
const tool = (id, more = "") => `id="${id}" data-pling-tool="${id}" data-pling-desc="Work ${id}" ${more}`;
const logging = (id, types) =>
  `<script>window.log ??= []; for (const type of "${types}".split(" ")) ${id}.addEventListener(type, () => log.push(type))</script>`;

test("a field gets each event once, and commits on blur within its action", async () => {
  const app = await open(`<input value="Old" ${tool("title")} onblur="saved.textContent = this.value">
    <button ${tool("save")}>Save</button> <p id="saved" data-pling-state="saved"></p>
    ${logging("title", "focus focusin keydown beforeinput input keyup change blur focusout")}
    ${logging("save", "pointerover mouseenter pointerdown mousedown focus pointerup mouseup click")}`);
  const { after, control } = await app.run("title", { text: "New" });
  expect([after.state, control]).toEqual([{ saved: "New" }, { value: "New", holds: true }]);
  await app.run("save");
  expect(await app.read("log.join(' ')")).toBe(
    "focus focusin keydown beforeinput input keyup change blur focusout " +
      "pointerover mouseenter pointerdown mousedown focus pointerup mouseup click",
  );
});

test("a field keeps the focus for its suggestions, and for a key that is declared on it", async () => {
  const app =
    await open(`<input ${tool("search")} oninput="hints.hidden = false" onblur="hints.hidden = true">
    <ul id="hints" hidden><li ${tool("hint")} onclick="window.picked = true">Hint</ul>
    <p ${tool("enter", 'data-pling-action="press"')} onkeydown="if (event.key === 'Enter') window.kept = event.target.value">
      <input ${tool("editor")} onblur="this.remove()"></p>`);
  for (const text of ["h", "hi"]) await app.run("search", { text });
  await app.run("hint");
  await app.run("editor", { text: "New" });
  await app.run("enter");
  expect(await app.read("[picked, kept]")).toEqual([true, "New"]);
});

test("reads back what a mask, a limit or a submission made of a text", async () => {
  const app = await open(`
    <input ${tool("cents")} oninput="this.value = (this.value.replace(/\\D/g, '') / 100).toFixed(2)">
    <input ${tool("phone")} oninput="if (/^\\d{3}(-\\d{3})?$/.test(this.value)) this.value += '-'">
    <input ${tool("pin")} onkeydown="event.preventDefault(); if (/^\\d$/.test(event.key)) this.value += (this.value && ' ') + event.key">
    <input ${tool("money")} onblur="this.value = Number(this.value).toLocaleString('en', { minimumFractionDigits: 2 })">
    <input ${tool("most")} type="number" onchange="this.value = Math.min(this.value, 50)">
    <input ${tool("letters")} oninput="this.value = this.value.replace(/\\d/g, '')">
    <input ${tool("chat")} onchange="this.value = ''"> <input ${tool("inline")} onblur="this.remove()">
    <input ${tool("day")} placeholder="dd.mm.yyyy">
    <form><input ${tool("secret")} type="password"> <p data-pling-sensitive><input ${tool("card")}></p></form>
    <p data-pling-state="own" data-pling-sensitive="token">5550001111</p>`);
  const reading = async (id, text) => (await app.run(id, { text })).control;
  expect(await reading("cents", "250")).toEqual({ value: "2.50", holds: false });
  expect(await reading("phone", "5551234567")).toEqual({ value: "555-123-4567", holds: true });
  expect(await reading("pin", "1234")).toEqual({ value: "1 2 3 4", holds: true });
  expect(await reading("money", "1200")).toEqual({ value: "1,200.00", holds: true });
  expect(await reading("most", "80")).toEqual({ value: "50", holds: false });
  expect(await reading("letters", "42")).toEqual({ value: "", holds: false });
  expect(await reading("day", "2027-03-04")).toEqual({ value: "04.03.2027", holds: true });
  for (const id of ["chat", "inline"]) expect(await reading(id, "Hello")).toBeUndefined();
  for (const id of ["secret", "card"])
    expect(await reading(id, "s3cret")).toEqual({ holds: true, inForm: true });
  expect(await reading("phone", (await app.describe()).state.own)).toEqual({ holds: true });
});

test("a box is read back by its record, also when it refuses or is rendered anew", async () => {
  const app = await open(`<input type="checkbox" ${tool("locked")} onclick="return false">
    <p data-pling-record="a" onchange="this.innerHTML = this.innerHTML.replace('type', 'checked type')">
      <input type="checkbox" ${tool("tick")}></p>
    <div role="listbox" ${tool("size")} onclick="for (const one of this.children) one.ariaSelected = one === event.target">
      <p role="option">Small<p role="option">Large</div>`);
  expect((await app.run("locked")).control).toEqual({ value: false, holds: false });
  expect((await app.run("tick", { record: "a" })).control).toEqual({ value: true, holds: true });
  expect((await app.run("size", { value: "Large" })).control).toEqual({ value: "Large", holds: true });
});

test("a combobox whose list opens on typing takes text or value, and refuses twins and near matches", async () => {
  const app =
    await open(`<div ${tool("team")}><input role="combobox" aria-controls="teams" aria-expanded="false"
      oninput="teams.hidden = false" onblur="this.value = window.chosen ?? ''; teams.hidden = true"></div>
    <div id="teams" role="listbox" hidden onmousedown="return false" onclick="window.chosen = event.target.textContent">
      ${["Legal", "Sales", "Twin", "Twin"].map((name) => `<p role="option">${name}</p>`).join("")}</div>`);
  expect((await app.run("team", { text: "legal" })).control).toEqual({ value: "Legal", holds: true });
  expect((await app.run("team", { value: "Sales" })).control).toEqual({ value: "Sales", holds: true });
  for (const input of [{ text: "Leg" }, { value: "Leg" }, { value: "Twin" }, {}]) {
    expect((await app.refusal("team", input)).code).toBe("INVALID_ARGS");
    expect(await app.read("[chosen, teams.hidden]")).toEqual(["Sales", true]);
  }
});

test("a combobox that is a button opens with no input, and tells a label from a part of another", async () => {
  const app =
    await open(`<button role="combobox" aria-controls="places" ${tool("place")} onclick="places.hidden = false">Paris, Texas</button>
    <div id="places" role="listbox" hidden onclick="place.textContent = event.target.textContent; this.hidden = true">
      <p role="option">Paris</p><p role="option">Paris, Texas</p></div>`);
  expect((await app.run("place", { value: "Paris" })).control).toEqual({ value: "Paris", holds: true });
  expect((await app.run("place", { value: ["Paris", "Paris, Texas"] })).control.holds).toBe(false);
  await app.run("place");
  expect(await app.read("places.hidden")).toBe(false);
});

test("works what shows only under the pointer, and nothing that stays hidden", async () => {
  const rows = {
    display: ".display button { display: none } .display:hover button { display: inline }",
    fading:
      ".fading button { visibility: hidden; transition: .1s } .fading:hover button { visibility: visible }",
    clear:
      ".clear button { opacity: 0; pointer-events: none } .clear:hover button { opacity: 1; pointer-events: auto }",
    negated: ".negated:not(:hover) button { display: none }",
    nested:
      "@layer a { .nested button { display: none; &:is(li:hover *) { @media screen { display: flex } } } }",
    script: ".script button { display: none }",
    hidden: ".hidden button { display: none } .hidden:hover button { color: red }",
    locked: ".locked button { display: none !important } .locked:hover button { display: inline }",
  };
  const row = (id) =>
    `<li class="${id}" data-pling-record="${id}">Row <button data-pling-tool="${id}" onclick="hits.push('${id}')">x</button></li>`;
  const app =
    await open(`<style>${Object.values(rows).join(" ")} li { height: 300px }</style>${Object.keys(rows).map(row).join("")}
    <script>window.hits = []; const row = document.querySelector(".script");
      row.addEventListener("mouseenter", () => (row.lastChild.style.display = "inline"));
      row.addEventListener("mouseleave", () => (row.lastChild.style.display = ""))</script>`);
  const shown = ["display", "fading", "clear", "negated", "nested", "script"];
  expect((await app.describe()).ids).toEqual(shown);
  for (const id of shown) await app.run(id, { record: id });
  for (const id of ["hidden", "locked"])
    expect((await app.refusal(id, { record: id })).message).toMatch(/not displayed/);
  expect(await app.read("hits")).toEqual(shown);
});

test("waits for a dialog that fades shut, and for what follows, but not for a spinner", async () => {
  const app = await open(`<style>@keyframes spin { to { rotate: 1turn } }</style>
    <input ${tool("find")}> <p id="out" data-pling-state="out"></p> <p style="animation: spin 1s infinite">.</p>
    <dialog id="box" style="transition: opacity .3s"
      ontransitionend="box.close(); fetch('/api?ms=50').then(() => out.append('reloaded'))">
      <button ${tool("save")} onclick="box.style.opacity = 0">Save</button></dialog><script>box.showModal()</script>`);
  const { result, after, overview } = await app.invoke("save", {}, { overview: true });
  expect([result.result.unsettled, after.state]).toEqual([undefined, { out: "reloaded" }]);
  expect(overview.capabilities.map(({ id }) => id)).toEqual(["find"]);
});

test("a toast or a tooltip is no obstacle, and a loading mask is", async () => {
  const over = (top, role) =>
    `<div style="position: fixed; inset: ${top}px 0 auto; height: 50px"><p role="${role}">Note</p></div>`;
  const app =
    await open(`<style>body, p { margin: 0; height: 100% } button { display: block; height: 50px }</style>
    <button ${tool("a")}>A</button><button ${tool("b")}>B</button>${over(0, "status")}${over(50, "tooltip")}
    <div aria-live="polite" style="position: relative"><button ${tool("c")}>C</button><div style="position: absolute; inset: 0"></div></div>`);
  expect((await app.describe()).ids).toEqual(["a", "b"]);
  await app.run("a");
});

test("a declaration on what is no element is a fault, and one on a handle finds its element", async () => {
  const app = await open(`<button id="real" onclick="window.hit = true">Go</button><script>
    window.undo = pling.tool(null, "Lost"); pling.record({ focus() {} }, { id: "r1" });
    pling.scope({ get el() { throw new Error("gone") } }, "list");
    pling.tool({ current: { nativeElement: real } }, { id: "go", desc: "Go" })</script>`);
  const fault = (id) => ({
    code: "NOT_AN_ELEMENT",
    id,
    message: expect.stringContaining("Declare it on an element"),
  });
  expect((await app.describe()).faults).toEqual(["Lost", "r1", "list"].map(fault));
  await app.run("go");
  await app.read("undo()");
  expect([(await app.describe()).faults.length, await app.read("[hit, errors]")]).toEqual([2, [true, []]]);
});
