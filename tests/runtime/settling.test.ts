// Pages here that must not hold a result back never come to rest, so waiting for them would show as `unsettled`.
import { expect, test } from "vitest";
import { browserForFile } from "./support";

const { open } = browserForFile({ "/next": "<h1>Next</h1>" });

/** A page whose one button runs `handler`, and whose `show` renders a state. */
const button = (handler, background = "") =>
  open(
    `<button id="go" data-pling-tool="go">Go</button><p id="out" data-pling-state="out"></p><i id="clock"></i>`,
    `() => {
      const show = (text) => { out.textContent = text; };
      const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
      go.onclick = () => { ${handler} };
      ${background}
    }`,
  );

test("follows each kind of work that an action starts", async () => {
  const handlers = {
    synchronous: "show(id)",
    request: "fetch('/api?ms=300').then((r) => r.json()).then(() => show(id))",
    xhr: "const x = new XMLHttpRequest(); x.onload = () => setTimeout(show, 100, id); x.open('GET', '/api?ms=300'); x.send()",
    "debounce, then request": "setTimeout(() => fetch('/api?ms=100').then(() => show(id)), 200)",
    "two requests":
      "(async () => { await (await fetch('/api?ms=100')).text(); await fetch('/api?ms=101'); show(id) })()",
    sleeps: "(async () => { await sleep(50); await sleep(50); await sleep(50); show(id) })()",
    interval: "const timer = setInterval(() => { clearInterval(timer); show(id) }, 200)",
    frames: "requestAnimationFrame(() => requestAnimationFrame(() => requestAnimationFrame(() => show(id))))",
    "failed request": "fetch('/api?ms=900', { signal: AbortSignal.timeout(150) }).catch(() => show(id))",
    scheduler:
      "const c = new MessageChannel(); c.port1.onmessage = () => setTimeout(show, 200, id); c.port2.postMessage(0)",
  };
  const app = await button("(window.handler)(show, sleep)");
  for (const [id, code] of Object.entries(handlers)) {
    await app.read(`window.handler = (show, sleep) => { const id = "${id}"; ${code} }; 0`);
    const { after, unsettled } = await app.run("go");
    expect({ out: after?.state.out, unsettled }).toEqual({ out: id });
  }
});

test("a clock, a spinner and polls in the background do not hold a result back", async () => {
  const app = await button(
    "fetch('/api?ms=300').then(() => show('done'))",
    `setInterval(() => { clock.textContent = Date.now() }, 20);
     (function tick() { setTimeout(tick, 30) })();
     (function spin() { clock.replaceChildren(document.createElement('b')); requestAnimationFrame(spin) })();
     (function poll() { fetch('/api?ms=40').then(poll) })();
     setTimeout(function longPoll() { fetch('/never', { signal: AbortSignal.timeout(150) }).catch(longPoll) });`,
  );
  const { after, unsettled } = await app.run("go");
  expect({ ...after.state, unsettled }).toEqual({ out: "done" });
});

test("nor do a spinner, a clock and a toast that the action itself starts", async () => {
  const app = await button(`
    (function spin() { requestAnimationFrame(spin) })();
    (function tick() { setTimeout(tick, 50) })();
    (async () => { for (;;) await sleep(40) })();
    setInterval(() => {}, 60);
    clearTimeout(setTimeout(show, 900, 'cleared'));
    show('toast');
    setTimeout(show, 60000, '')`);
  const { after, unsettled } = await app.run("go");
  expect({ ...after.state, unsettled }).toEqual({ out: "toast" });
});

test("says so when it gives up", async () => {
  const app = await button("show('saving'); fetch('/never')", "pling.configure({ settleTimeout: 200 })");
  expect(await app.run("go")).toMatchObject({
    unsettled: true,
    warning: expect.stringMatching(/not finished/),
    after: { state: { out: "saving" } },
  });
});

test.each([
  ["cancelled", 'client.send("cancel", { id: "first" })'],
  ["left by a page that comes back", 'dispatchEvent(new Event("beforeunload"))'],
])("what an action that was %s still does is not the next one's doing", async (_, interrupt) => {
  const app = await button(
    `if (window.started) return void fetch('/api?ms=600');
     window.started = true;
     setTimeout(() => fetch('/api?ms=100').then(() => show('the first')), 200);
     ${interrupt}`,
  );
  await app.ask({ id: "first", method: "invoke", capability: "go" });
  expect((await app.run("go")).changed).toEqual({ observed: false });
  expect((await app.describe()).state).toEqual({ out: "the first" });
});

test("leaves timers and requests as they were", async () => {
  const app = await button(
    `window.seen = [fetch.name, setTimeout.length];
     seen.push(typeof setTimeout(function (...args) { seen.push(this === window, args) }, 10, 'a', 'b'));
     fetch('/api?ms=900', { signal: AbortSignal.abort('stopped') })`,
    `window.natives = () => [fetch, setTimeout, setInterval, clearTimeout, XMLHttpRequest.prototype.send, Response.prototype.json];
     window.before = natives();
     onunhandledrejection = (event) => { event.preventDefault(); window.unhandled = event.reason };`,
  );
  await app.run("go");
  expect(await app.read("seen")).toEqual(["fetch", 1, "number", true, ["a", "b"]]);
  await expect.poll(() => app.read("window.unhandled")).toBe("stopped");
  expect(await app.read("natives().every((native, at) => native === before[at])")).toBe(true);
});

test("a function's result, its error, and what it leaves running are all reported", async () => {
  const app = await open('<p id="out" data-pling-state="out"></p>', () => {
    const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    const slow = async () => {
      await sleep(1100);
      requestAnimationFrame(() => out.append("later"));
      return { total: 3, element: out };
    };
    pling.action({ id: "slow", desc: "Slow", run: slow });
    pling.action({ id: "fail", desc: "Fail", run: () => Promise.reject(new Error("The till is closed.")) });
  });
  const { data, after } = await app.run("slow");
  expect([data, after.state]).toEqual([{ total: 3 }, { out: "later" }]);
  expect(await app.refusal("fail")).toEqual({ code: "EXECUTION_FAILED", message: "The till is closed." });
});

test.each([
  ["a link", '<a href="/next" data-pling-tool="go">Go</a>'],
  ["a form", '<form action="/next" method="post"><button data-pling-tool="go">Go</button></form>'],
  [
    "a script, after a request",
    `<button data-pling-tool="go" onclick="fetch('/api?ms=100').then(() => location = '/next')">Go</button>`,
  ],
])("answers before the document goes, for %s", async (_, html) => {
  const app = await open(html);
  await app.read(
    `window.onResponse = (text) => sessionStorage.answer = text; void client.ask({ method: "invoke", capability: "go" })`,
  );
  await app.page.waitForURL("**/next");
  expect(JSON.parse(await app.read("sessionStorage.answer")).response.result.result.navigating).toBe(true);
});

test("a route change, a handled submit and a form that the browser refuses stay in the document", async () => {
  const app = await open(`
    <a href="/next" onclick="history.pushState(0, '', '/inbox?tab=2&access_token=abc'); return false" data-pling-tool="route">Inbox</a>
    <form onsubmit="return false"><button data-pling-tool="handled">Send</button></form>
    <form><input name="email" required><button data-pling-tool="invalid">Send</button></form>`);
  const results = [await app.run("route"), await app.run("handled"), await app.run("invalid")];
  expect(results.map(({ navigating }) => navigating)).toEqual([undefined, undefined, undefined]);
  expect(results[0].changed.page).toEqual({ path: "/inbox", query: { tab: "2", access_token: "[hidden]" } });
  expect(results[2].changed.feedback).toMatchObject([{ field: "email", severity: "error" }]);
});
