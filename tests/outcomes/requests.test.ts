// The server's word, the page's messages and its data, from a real page to the gate's verdict.
import { expect, test } from "vitest";
import { barePage } from "../support/bare-page";
import { api, gateForFile, NEVER_MS, post, RUNTIME } from "./support";

const streams = [];
const open = gateForFile({
  "/login": "<input type=email>",
  "/stream": (_, response) => {
    response
      .writeHead(200, { "content-type": "text/plain", "x-content-type-options": "nosniff" })
      .write("Once upon");
    response.on("close", () => streams.push("closed"));
  },
});

const page = (handler, script = "") => `${RUNTIME}
  <button id="go" data-pling-tool="go">Go</button><p id="out" data-pling-state="out"></p><div id="box"></div>
  <dialog id="sure">Sure? <button>Yes</button></dialog>
  <script>
    pling.configure({ settleTimeout: 10_000 });
    const show = (text) => { out.textContent = text; };
    const toast = (html) => box.insertAdjacentHTML("beforeend", html);
    go.onclick = async () => { ${handler} };
    ${script}
  </script>`;

const graphQL = (query, body) => post({ body }, `body: JSON.stringify({ query: '${query}' })`);
const xhr = (options) => `const x = new XMLHttpRequest(); x.open('PUT', '${api(options)}'); x.send('a')`;
const SHARED = { "access-control-allow-origin": "*" };
const SAVED = `toast('<div role="alert" class="note-success">Saved</div>')`;

test.each([
  [
    "a 500 under a plain toast",
    `await ${post({ status: 500 })}; toast('<p role="status">Could not send</p>')`,
    "unknown",
    /500.*Could not send/,
  ],
  [
    "a 200 under an alert",
    `await ${post()}; toast('<p role="alert">Invoice sent</p>')`,
    "done",
    /Invoice sent/,
  ],
  [
    "a 422, with the page's words",
    `await ${post({ status: 422 })}; toast('<p role="alert">No stock</p>')`,
    "failed",
    /^No stock/,
  ],
  [
    "a 403 that the page calls a success",
    `show('sent'); await ${post({ status: 403 })}; ${SAVED}`,
    "failed",
    /403/,
  ],
  ["a lost answer", `show('sent'); ${post({ status: 0 })}.catch(() => {})`, "unknown", /lost/],
  [
    "a failure under 200",
    `show('sent'); ${post({ body: '{"ok":false,"error":"SECRET"}' })}`,
    "failed",
    /^(?!.*SECRET).*rejected/,
  ],
  ["a status in the body", xhr({ body: '{"code":500,"msg":"Down"}' }), "unknown", /500/],
  ["a 409 by XMLHttpRequest", xhr({ status: 409 }), "failed", /409/],
  [
    "a 200 under a message that is marked as an error",
    `await ${post()}; toast('<p class="formError">No</p>')`,
    "unknown",
    /otherwise/,
  ],
  [
    "an error that is soon hidden again",
    `await ${post()}; toast('<p role="status" data-type="error">No</p>'); setTimeout(() => box.replaceChildren(), 600)`,
    "unknown",
    /error No/,
  ],
  [
    "one write taken and one refused",
    `await ${post()}; await ${post({ status: 400 })}`,
    "unknown",
    /in part/,
  ],
  [
    "a mutation, and a query that fails",
    `await ${graphQL("mutation { a }", '{"data":{"a":1}}')}; await ${graphQL("{ b }", '{"errors":[1]}')}`,
    "done",
    /200/,
  ],
  [
    "a mutation with errors",
    graphQL("mutation M { a }", '{"data":{"a":null},"errors":[1]}'),
    "failed",
    /rejected/,
  ],
  [
    "a query that fills a dialog",
    `await ${graphQL("query Q { a }", "{}")}; show('editing'); sure.showModal()`,
    "opened",
    /dialog opened/,
  ],
  [
    "beacons alone",
    `navigator.sendBeacon('${api()}'); ${post({}, "keepalive: true, mode: 'no-cors'")}`,
    "unchanged",
    /nothing/,
  ],
  [
    "a save that is held back for a second",
    `setTimeout(() => ${post({ status: 400 })}, 1000); show('typed')`,
    "failed",
    /400/,
  ],
  [
    "a session that has run out",
    `await ${post({ status: 303, location: api({ body: "<input type=password>" }) })}`,
    "unknown",
    /lost/,
  ],
  [
    "a write that waits for a cookie, a digest and a database",
    `await cookieStore.get('token'); await crypto.subtle.digest('SHA-256', new Uint8Array()); indexedDB.open('a').onsuccess = () => ${post()}`,
    "done",
    /200/,
  ],
  [
    "a write that cannot be traced",
    `await import('data:text/javascript,'); ${post()}`,
    "unknown",
    /left the page/,
  ],
  [
    "a failure under 200, and then a reload",
    `await (await ${post({ body: '{"success":false}' })}).json(); location.reload()`,
    "failed",
    /rejected/,
  ],
  ["an XMLHttpRequest, and then a reload", `${xhr()}; x.onload = () => location.reload()`, "done", /200/],
  [
    "a write that leads to a page with an error",
    `await ${post()}; location = '${api({ body: `${RUNTIME}<p data-pling-severity="error">In use</p>` })}'`,
    "unknown",
    /In use/,
  ],
  [
    "a write that is redirected to nothing",
    `await ${post({ status: 303, location: "/gone" })}`,
    "unknown",
    /lost/,
  ],
  [
    "a redirect to sign in by e-mail",
    `await ${post({ status: 303, location: "/login" })}`,
    "unknown",
    /lost/,
  ],
  ["work that was done in part", post({ body: '{"sent":98,"errors":["row 3"]}' }), "unknown", /in part/],
  [
    "another site's API that refuses",
    `show('sent'); fetch('http://localhost:' + location.port + '${api({ status: 403, ...SHARED })}', { method: 'POST' })`,
    "failed",
    /403/,
  ],
  [
    "another site's API whose status is read",
    `if ((await fetch('http://localhost:' + location.port + '${api(SHARED)}', { method: 'POST' })).ok) box.id = 'sent'`,
    "done",
    /200/,
  ],
  [
    "a toast that offers to undo",
    `toast('<p role="status">Sending <button>Undo</button></p>')`,
    "unknown",
    /may have left/,
  ],
])("%s", async (_, handler, status, told) => {
  const step = await (await open(page(handler))).run();
  expect(step).toMatchObject({ status, told: expect.stringMatching(told) });
  expect(Boolean(step.sent)).toBe(!["opened", "unchanged"].includes(status));
});

test("an optimistic change whose answer is late is unknown", async () => {
  const html = page(`show('sent'); ${post({ ms: NEVER_MS })}`, "pling.configure({ settleTimeout: 1000 })");
  expect(await (await open(html)).run()).toMatchObject({
    status: "unknown",
    sent: true,
    told: expect.stringMatching(/not answered/),
  });
});

test("a library that took fetch when it loaded is seen, and a heartbeat and a clock prove nothing", async () => {
  const background = `
    const taken = fetch;
    const beat = () => ${post({ status: 503 })};
    beat(); setInterval(beat, 80);
    pling.state("clock", () => ticks); let ticks = 0; setInterval(() => ticks++, 150);`;
  const app = await open(page(`if (window.isArmed) await taken('${api()}', { method: 'POST' })`, background));
  // A busy machine keeps no even beat, so the witness comes with a read, and sees some beats before the action.
  await app.host("permission/allow", { origin: app.page.origin });
  await app.host("page/describe", { page: app.page.key });
  const seen = await app.tab.read("ticks");
  await expect.poll(() => app.tab.read("ticks")).toBeGreaterThan(seen + 3);
  expect(await app.run()).toMatchObject({ status: "unchanged", outcome: "incomplete" });
  await app.tab.read("window.isArmed = true");
  expect(await app.run()).toMatchObject({ status: "done", basis: "server", told: "request answered 200" });
});

test("a function is judged by what it gives and throws, unless the server says otherwise", async () => {
  const script = `
    const action = (id, run, more) => pling.action({ id, desc: id, run, ...more });
    action("gives", () => ({ id: 7 }));
    action("gives_failure", () => ({ status: "error", message: "Sold out" }));
    action("throws", () => { throw new Error("Closed") });
    action("throws_after_write", async () => { await ${post()}; throw new Error("No render") });
    action("ignores_refusal", async () => { await ${post({ status: 400 })}; return "ok" });
    action("expects_in_vain", () => void ${post()}, { expect: { check: () => false, timeout: 50 } });`;
  const app = await open(page("", script));
  const verdicts = {
    gives: { status: "done" },
    gives_failure: { status: "failed", message: "Sold out" },
    throws: { status: "failed", message: "Closed" },
    throws_after_write: { status: "unknown", sent: true },
    ignores_refusal: { status: "failed" },
    expects_in_vain: { status: "unknown" },
  };
  for (const [id, verdict] of Object.entries(verdicts)) expect(await app.run(id), id).toMatchObject(verdict);
});

test("rows that only leave the view are not removed", async () => {
  const app = await open(`${RUNTIME}<ul id="list"></ul>
    <select data-pling-tool="filter" data-pling-desc="Filter" onchange="render(this.value)"><option>abcd<option>ab</select>
    <button data-pling-tool="next" onclick="render('efgh')">Next</button>
    <script>
      const row = (id) => '<li data-pling-record="' + id + '"><button data-pling-tool="drop" onclick="this.parentNode.remove()">Drop</button>';
      const render = (ids) => { list.innerHTML = [...ids].map(row).join("") };
      render("abcd");
    </script>`);
  expect((await app.run("filter", { value: "ab" })).told).toMatch(/^left 2/);
  expect(await app.run("next")).toMatchObject({ status: "unchanged", told: "entered 4; left 2" });
  expect(await app.run("drop", { record: "e" })).toMatchObject({ status: "done", told: "removed e" });
});

test("a page with a runtime of its own is judged by the same table", async () => {
  const app = await open(
    barePage(`page.invoke = async ({ input }) => {
      await new Promise((go) => setTimeout(go, 20));
      fetch("/api?ms=100&status=" + input.by, { method: "POST" });
      return { saved: true };
    }`),
  );
  const statusAfter = async (by) => (await app.run("count.up", { by })).status;
  expect([await statusAfter(200), await statusAfter(404), await statusAfter(502)]).toEqual([
    "done",
    "failed",
    "unknown",
  ]);
});

test("a flow stops at a field that does not hold its value, and rows that tick prove nothing", async () => {
  const app = await open(`${RUNTIME}
    <input data-pling-tool="amount" data-pling-desc="Amount" oninput="this.value = (this.value.replace(/\\D/g, '') / 100).toFixed(2)">
    <button data-pling-tool="pay" onclick="window.isPaid = true">Pay</button>
    <p data-pling-record="gold"><b id="price" data-pling-field="price">0</b></p>
    <script>
      setInterval(() => price.textContent++, 200);
      pling.action({ id: "both", desc: "Both", steps: [{ action: "amount", args: { text: "250" } }, { action: "pay" }] });
    </script>`);
  await expect.poll(() => app.tab.read("Number(price.textContent)")).toBeGreaterThan(2);
  expect(await app.run("both")).toMatchObject({ status: "failed", code: "STEP_FAILED" });
  expect(await app.tab.read("window.isPaid")).toBeUndefined();
  expect(await app.run("pay")).toMatchObject({ status: "unchanged" });
});

test("a request that only prepares a question is not the work, and an error that comes again counts again", async () => {
  const asks = await open(page(`await (await ${post()}).json(); sure.showModal()`));
  expect(await asks.run()).toMatchObject({ status: "opened", sent: true, outcome: "waiting" });
  const swaps = await open(page(`await ${post()}; box.innerHTML = '<p class="text-danger">No stock</p>'`));
  expect([(await swaps.run()).status, (await swaps.run()).status]).toEqual(["unknown", "unknown"]);
});

test("a stream that the page cancels is closed", async () => {
  const app = await open(page("(await fetch('/stream', { method: 'POST' })).body.cancel()"));
  expect(await app.run()).toMatchObject({ status: "done" });
  await expect.poll(() => streams).toEqual(["closed"]);
});
