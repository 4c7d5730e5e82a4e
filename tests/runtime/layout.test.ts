import { expect, test } from "vitest";
import { site } from "../support/world";
import { browserForFile, clientOf, list, withRuntime } from "./support";

const { open } = browserForFile();
const gap = '<div style="height:1500px"></div>';
const reasons = ({ unavailable }) => Object.fromEntries(unavailable.map(({ id, reason }) => [id, reason]));

test("says why each action is unavailable, and runs none of them", async () => {
  const button = (id, attributes = "") =>
    `<button data-pling-tool="${id}" onclick="window.ran = true" ${attributes}>Go</button>`;
  const app = await open(`
    ${button("disabled", 'disabled title="Pick a row first."')} <fieldset disabled>${button("fieldset")}</fieldset>
    <div aria-disabled="true">${button("aria")}</div> <div inert>${button("inert")}</div>
    <div aria-hidden="true">${button("unspoken")}</div> <div hidden>${button("hidden")}</div>
    ${button("none", 'style="display:none"')} ${button("invisible", 'style="visibility:hidden"')}
    <details><summary>More</summary>${button("folded")}</details> <input readonly data-pling-tool="readonly" aria-label="Code">
    <div style="position:relative">${button("covered")}<div style="position:absolute;inset:0"></div></div>`);
  const page = await app.describe();
  expect(page.ids).toEqual([]);
  expect(reasons(page)).toMatchObject({
    disabled: expect.stringMatching(/Pick a row first/),
    inert: expect.stringMatching(/inert/),
    covered: expect.stringMatching(/covered/),
    readonly: expect.stringMatching(/read-only/),
  });
  expect(page.unavailableTotal).toBe(11);
  for (const [id, message] of Object.entries(reasons(page))) {
    expect(await app.refusal(id, id === "readonly" ? { text: "x" } : {})).toEqual({
      code: "ACTION_UNAVAILABLE",
      message,
    });
  }
  expect(await app.read("window.ran")).toBeUndefined();
});

test("reaches a row through nested scrollers, smooth scrolling and a region scrolled off the page", async () => {
  const app = await open(`<style>* { scroll-behavior: smooth }</style>${gap}
    <div data-pling-scope="outer" style="height:400px;overflow:auto">${gap}${list(40)}${gap}</div>${gap}`);
  const page = await app.describe();
  expect(page.regions[1]).toMatchObject({
    parent: "outer",
    depth: 1,
    active: true,
    total: 40,
    visible: 0,
    explore: ["pling_reveal_list"],
  });
  await app.run("pick", { record: "r33" });
  expect(await app.read("hits")).toEqual(["r33"]);
  await app.read("scrollTo({ top: 0, behavior: 'instant' })");
  expect((await app.refusal("pling_scroll_list")).code).toBe("ACTION_UNAVAILABLE");
  expect((await app.run("pling_reveal_list")).changed.scrolled).toEqual(["list"]);
  await app.run("pling_scroll_list");
  expect((await app.run("pling_scroll_list")).warning).toMatch(/Nothing moved/);
});

test("a row under a sticky header is out of view, not unavailable, and is scrolled clear", async () => {
  const app = await open(
    `<header style="position:sticky;top:0;height:120px;background:#fff"></header>${list(40, "height:auto")}`,
  );
  await app.read("scrollTo(0, 500)");
  expect((await app.describe()).unavailable).toEqual([]);
  await app.run("pick", { record: "r10" });
  expect(await app.read("[hits, scrollY < 500]")).toEqual([["r10"], true]);
});

test("never reports a click on what an overlay covers after the scroll", async () => {
  const app = await open(`${list(40)}<div style="position:fixed;inset:0"></div>`);
  expect((await app.refusal("pick", { record: "r40" })).message).toMatch(/covered/);
  expect(await app.read("window.hits")).toBeUndefined();
});

test("finds a row again when the scroll replaces it, or gives its element to another record", async () => {
  const app = await open(list(40), () => {
    const rows = document.querySelector("ul");
    window.onceScrolled = (change) => rows.addEventListener("scroll", () => change(rows), { once: true });
  });
  await app.read("onceScrolled((rows) => { rows.innerHTML += '' })");
  await app.run("pick", { record: "r40" });
  await app.read(
    `onceScrolled(({ children: [a, b] }) => { a.dataset.plingRecord = "r2"; b.dataset.plingRecord = "r1" })`,
  );
  await app.run("pick", { record: "r1" });
  await app.read("onceScrolled((rows) => rows.children[29].remove())");
  expect((await app.refusal("pick", { record: "r30" })).code).toBe("ACTION_UNAVAILABLE");
  expect(await app.read("hits")).toEqual(["r40", "r1"]);
});

test("follows a recycled row whose record is a function, though nothing in the DOM says so", async () => {
  const app = await open(
    list(2)
      .replace(/data-pling-record="\w+"/g, 'style="margin-bottom:900px"')
      .replaceAll('style="height:50px"', ""),
    () => {
      const ids = ["a", "b"];
      const rows = document.querySelector("ul");
      rows.onclick = ({ target }) =>
        Object.assign(window, { hit: ids[[...rows.children].indexOf(target.parentNode)] });
      rows.addEventListener("scroll", () => ids.reverse(), { once: true });
      for (const [at, row] of [...rows.children].entries()) pling.record(row, () => ({ id: ids[at] }));
    },
  );
  await app.run("pick", { record: "b" });
  expect(await app.read("hit")).toBe("b");
});

test("hits the named row when taking the focus ends an edit that moves the rows", async () => {
  const app = await open(`<input id="edit">${list(2)}`, () => {
    const [a, b] = document.querySelector("ul").children;
    edit.onblur = () => {
      [a.dataset.plingRecord, b.dataset.plingRecord] = ["r2", "r1"];
    };
  });
  await app.page.focus("#edit");
  await app.run("pick", { record: "r1" });
  expect(await app.read("hits")).toEqual(["r1"]);
});

test("waits for the app's own smooth way of revealing", async () => {
  const app = await open(list(40).replace('data-pling-scope="list"', ""), () => {
    const reveal = (target) => {
      window.revealed = true;
      target.scrollIntoView({ behavior: "smooth", block: "center" });
    };
    pling.scope(document.querySelector("ul"), { id: "list", reveal });
  });
  await app.run("pick", { record: "r35" });
  expect(await app.read("[revealed, hits]")).toEqual([true, ["r35"]]);
});

test("waits out a scroll that the page is animating by script", async () => {
  const app = await open(`${gap}${list(3)}${gap}`, () => {
    let top = 0;
    const animate = () => {
      top += 10;
      scrollTo(0, top);
      if (top < 200) requestAnimationFrame(animate);
    };
    const usual = Element.prototype.scrollIntoView;
    Element.prototype.scrollIntoView = function (options) {
      usual.call(this, options);
      if (top === 0) animate();
    };
  });
  await app.run("pick", { record: "r2" });
  expect(await app.read("hits")).toEqual(["r2"]);
});

test("reads and acts on any row of a long list, with true totals", async () => {
  const app = await open(list(1000));
  await app.read(
    "for (const button of [...document.querySelectorAll('button')].slice(600, 700)) button.disabled = true",
  );
  await app.run("pick", { record: "r900" });
  const page = await app.describe({ window: "viewport" });
  expect(page).toMatchObject({ recordsTotal: 1000, recordIdsTotal: 1000, unavailableTotal: 100 });
  expect([page.recordIds.length, page.unavailable.length]).toEqual([200, 20]);
  expect(page.records.map(({ position }) => position)).toContain(900);
  expect(page.regions[0].visible).toBe(1000 - page.capabilities[0].record.offscreen);
  expect((await app.describe({ record: "r699" })).unavailable[0].id).toBe("pick@r699");
  expect((await app.describe({ offset: 995 })).recordWindow).toEqual({
    offset: 995,
    limit: 8,
    returned: 5,
    total: 1000,
  });
  expect((await app.describe({ query: "ROW 99", limit: 2 })).recordWindow).toMatchObject({
    total: 19,
    next: 2,
  });
  expect((await app.ask({ method: "describe", input: { record: ["r1", "r0"] } })).error.code).toBe(
    "INVALID_REQUEST",
  );
});

test("follows the top one of several dialogs, native or ARIA", async () => {
  const dialog = (id) =>
    `<dialog id="${id}"><button data-pling-tool="${id}" onclick="${id}.close()">Close</button></dialog>`;
  const app = await open(`${dialog("upper")}${dialog("lower")}<button data-pling-tool="page">Page</button>
    <div id="drawer" role="dialog" aria-modal="true" style="position:fixed;left:100vw"><button data-pling-tool="drawer">In</button></div>`);
  expect((await app.describe()).ids).toContain("page");
  await app.read("lower.showModal(); upper.showModal()");
  expect((await app.describe()).ids).toEqual(["upper"]);
  expect((await app.run("upper")).changed.actions).toEqual({ added: ["lower"], removed: ["upper"] });
  await app.read("lower.close(); drawer.style.left = '50vw'");
  expect((await app.describe()).ids).toEqual(["drawer"]);
});

test("works styled controls, keys and hovers", async () => {
  const app = await open(`
    <label><input id="box" type="checkbox" hidden data-pling-tool="box" data-pling-desc="Agree"><span>Agree</span></label>
    <p style="width:90px">Read the <a href="#terms" data-pling-tool="wrapped">terms of this site</a> first</p>
    <button data-pling-tool="icon" onpointerdown="window.down = true"><svg width="20" height="20"></svg>Menu</button>
    <form onsubmit="window.sent = true; return false"><input data-pling-tool="enter" data-pling-desc="Send" data-pling-action="press"></form>
    <div data-pling-tool="peek" data-pling-action="hover" onmouseenter="window.peeked = true">Tip</div>
    <select id="many" multiple data-pling-tool="tags" data-pling-desc="Tags"><option>a<option selected>b<option>c<option disabled>d</select>
    <input type="range" max="10" data-pling-tool="volume" data-pling-desc="Volume">
    <input id="price" type="number" data-pling-tool="price" data-pling-desc="Price">`);
  for (const id of ["box", "wrapped", "icon", "enter", "peek"]) await app.run(id);
  await app.run("tags", { value: ["a", "c"] });
  expect((await app.refusal("tags", { value: ["d"] })).code).toBe("INVALID_ARGS");
  await app.run("price", { text: "19.99" });
  expect((await app.refusal("price", { text: "cheap" })).code).toBe("INVALID_ARGS");
  expect((await app.refusal("volume", { text: "11" })).code).toBe("INVALID_ARGS");
  const seen =
    "[box.checked, location.hash, down, sent, peeked, [...many.selectedOptions].map((one) => one.value), price.value]";
  expect(await app.read(seen)).toEqual([true, "#terms", true, true, true, ["a", "c"], "19.99"]);
});

// Field report: controls in iframes and shadow DOM could not be reached.
test("reaches controls in open shadow roots, through slots, and in roots that come late", async () => {
  const app = await open(`
    <x-list><template shadowrootmode="open"><div data-pling-scope="inner" style="height:100px;overflow:auto">${gap}<slot></slot></div></template>
      <p data-pling-record="a"><x-button data-pling-tool="press" data-pling-desc="Press">Text<template shadowrootmode="open"><button onclick="window.pressed = true"><slot></slot></button></template></x-button></p>
    </x-list>
    <x-field id="field" data-pling-tool="field" data-pling-desc="Name"><template shadowrootmode="open"><input></template></x-field>
    <x-late id="late"></x-late>`);
  expect((await app.describe()).records).toMatchObject([{ id: "a", scope: "inner", inViewport: false }]);
  await app.run("press", { record: "a" });
  await app.run("field", { text: "Dune Tools" });
  await app.read(
    `late.attachShadow({ mode: "open" }).innerHTML = '<button data-pling-tool="late" onclick="this.remove()">Late</button>'`,
  );
  expect((await app.run("late")).changed.actions.removed).toEqual(["late"]);
  expect(await app.read("[pressed, field.shadowRoot.firstChild.value]")).toEqual([true, "Dune Tools"]);
});

test("a frame announces itself, and answers only for itself", async () => {
  const other = await site({ "/": withRuntime(list(40)) });
  const app = await open(
    `<button data-pling-tool="outer">Outer</button>${gap}<iframe src="${other}" height="400"></iframe>`,
  );
  const frame = app.page.frames()[1];
  const inner = clientOf(frame);
  expect((await app.describe()).ids).toEqual(["outer"]);
  expect((await inner.describe()).ids).toEqual(["pick", "pling_scroll_list"]);
  await inner.run("pick", { record: "r40" });
  expect(await frame.evaluate("[origin, hits]")).toEqual([other, ["r40"]]);
});
