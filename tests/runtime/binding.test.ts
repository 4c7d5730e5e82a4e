import { expect, test } from "vitest";
import { browserForFile, list } from "./support";

const { open, visit, pages } = browserForFile();
const counter = `<button data-pling-tool="count" onclick="window.count = (window.count ?? 0) + 1">Count</button>`;

test.each([
  ["in the head", '<script src="/pling.js" data-app="shop"></script><body>BODY'],
  ["at the end", '<body>BODY<script src="/pling.js" data-app="shop"></script>'],
  [
    "deferred, and twice",
    '<script defer src="/pling.js" data-app="shop"></script><script defer src="/pling.js"></script><p id="pling">BODY',
  ],
])("announces once the page can be described, under a strict CSP, when loaded %s", async (_, html) => {
  pages["/strict"] = (_request, response) => {
    response.setHeader("content-security-policy", "default-src 'self'; require-trusted-types-for 'script'");
    response.setHeader("content-type", "text/html").write(html.split("BODY")[0]);
    setTimeout(
      () =>
        response.end(
          `<input type="checkbox" data-pling-tool="tick" aria-label="Tick">${html.split("BODY")[1]}`,
        ),
      100,
    );
  };
  const app = await visit("about:blank", { ownTab: true });
  await app.page.addInitScript(() => {
    window.first = client.ask({ method: "describe" });
    addEventListener("securitypolicyviolation", ({ violatedDirective }) => reportError(violatedDirective));
  });
  await app.page.goto((await visit("/strict")).page.url());
  expect((await app.read("first")).result.capabilities).toMatchObject([{ id: "tick" }]);
  expect((await app.run("tick")).changed.controls).toEqual(["tick"]);
  expect(await app.read("client.announcements")).toEqual([
    {
      protocol: "pling.surface/0.1",
      instance: expect.any(String),
      app: "shop",
      confirms: "client",
      features: [
        "query",
        "select",
        "viewport",
        "overview",
        "cancel",
        "highlight",
        "point",
        "inspect",
        "witness",
      ],
    },
  ]);
});

test("several runtimes each answer discover, and only their own requests", async () => {
  const app = await open(counter, () => {
    pling.createPling().action({ id: "second", desc: "Second", run() {} });
    pling.createPling({ surface: false }).action({ id: "silent", desc: "Silent", run() {} });
  });
  await expect.poll(() => app.read("client.announcements.length")).toBe(2);
  await app.read(`client.send("discover", {}); window.answers = 0; window.onResponse = () => answers++; 0`);
  const instances = await app.read("client.announcements.map(({ instance }) => instance)");
  expect([instances.length, new Set(instances).size]).toEqual([4, 2]);
  const offered = [];
  for (const instance of new Set(instances)) {
    offered.push(
      (await app.ask({ method: "describe" }, { instance })).result.capabilities.map(({ id }) => id).join(),
    );
  }
  expect([offered.sort(), await app.read("answers")]).toEqual([["count", "second"], 2]);
});

test("refuses bad envelopes, replays and expired requests, and runs an invoke once", async () => {
  const app = await open(counter);
  const code = async (request) => (await app.ask(request)).error?.code;
  await app.read(
    `for (const detail of ["{", "null", 7]) document.dispatchEvent(new CustomEvent("pling:request", { detail }))`,
  );
  expect(await code({ protocol: "pling.surface/9", method: "describe" })).toBe(
    "PROTOCOL_VERSION_UNSUPPORTED",
  );
  expect(await code({ method: "click" })).toBe("METHOD_NOT_SUPPORTED");
  expect(await code({ method: "describe", input: { limit: 101 } })).toBe("INVALID_REQUEST");
  expect(await code({ id: "once", method: "invoke", capability: "count" })).toBeUndefined();
  expect(await code({ id: "once", method: "invoke", capability: "count" })).toBe("REPLAY_DETECTED");
  expect((await app.refusal("count", {}, { expiresAt: Date.now() - 1 })).message).toMatch(/expired/);
  expect(await app.read("count")).toBe(1);
});

test("invokes wait their turn behind a handoff, describe does not, and cancel ends either", async () => {
  const app = await open(
    `${counter}<button id="pay" data-pling-tool="pay" data-pling-handoff="Pay yourself." onclick="window.paid = true">Pay</button>`,
    () =>
      pling.action({
        id: "brief",
        desc: "Brief",
        handoff: { reason: "Now.", expect: { check: () => false, timeout: 50 } },
      }),
  );
  const paying = app.ask({ id: "a", method: "invoke", capability: "pay" });
  const queued = app.ask({ id: "b", method: "invoke", capability: "count" });
  await expect.poll(() => app.read("pay.getAnimations().length")).toBe(1);
  expect((await app.describe()).ids).toContain("pay");
  await app.read(`client.send("cancel", { id: "b" }); client.send("cancel", { id: "a" })`);
  expect((await paying).result.error.code).toBe("HANDOFF_CANCELLED");
  expect((await queued).result.error.message).toMatch(/cancelled/);
  expect(await app.read("[window.paid, window.count, pay.getAnimations().length]")).toEqual([
    undefined,
    undefined,
    0,
  ]);
  expect((await app.refusal("brief")).code).toBe("HANDOFF_TIMEOUT");
});

test("with its own confirm, the page asks, shows the row, and ignores `approved`", async () => {
  const app = await open(list(40).replaceAll('"pick"', '"pick" data-pling-kind="danger"'), () => {
    const confirm = (request) =>
      new Promise((answer) => Object.assign(window, { asked: { ...request, answer } }));
    pling.configure({ confirm });
  });
  async function ask(id) {
    await app.read("window.asked = undefined");
    const response = app.ask(
      { id, method: "invoke", capability: "pick", input: { record: "r30" } },
      { approved: true },
    );
    await app.page.waitForFunction("window.asked");
    return async (code) => {
      await app.read(code);
      return (await response).result.error?.code;
    };
  }
  const decline = await ask("a");
  expect(await app.read("[client.announcements[0].confirms, asked.id, asked.record.label]")).toEqual([
    "page",
    "pick@r30",
    "Row 30",
  ]);
  expect((await app.describe({ record: "r30" })).records[0].inViewport).toBe(true);
  expect(await decline("asked.answer(false)")).toBe("PERMISSION_DENIED");
  expect(await (await ask("b"))(`client.send("cancel", { id: "b" }); asked.answer(true)`)).toBe(
    "PERMISSION_DENIED",
  );
  expect(await app.read("[asked.signal.aborted, window.hits]")).toEqual([true, undefined]);
  expect(await (await ask("c"))("asked.answer(true)")).toBeUndefined();
  expect(await app.read("hits")).toEqual(["r30"]);
});

test("highlights a record until it is cleared, and the element that it acts on briefly", async () => {
  const app = await open(list(40), () => {
    addEventListener("click", ({ target }) =>
      Object.assign(window, { flashed: target.getAnimations().length }),
    );
  });
  const highlight = (record) =>
    app.read(`client.announced.then(() => {
      client.send("highlight", ${JSON.stringify({ record })});
      return [document.querySelector("ul").scrollTop > 0, document.getAnimations().map(({ effect }) => effect.target.dataset.plingRecord)];
    })`);
  expect(await highlight("r5")).toEqual([false, ["r5"]]);
  expect(await highlight("r30")).toEqual([true, ["r30"]]);
  expect(await highlight()).toEqual([true, []]);
  await app.run("pick", { record: "r30" });
  expect(await app.read("flashed")).toBe(1);
  await expect.poll(() => app.read("document.getAnimations().length")).toBe(0);
});

test("tells of changed declarations once between two requests", async () => {
  const app = await open(list(10), () => {
    window.changes = 0;
    document.addEventListener("pling:changed", () => changes++);
  });
  await app.describe();
  for (let row = 0; row < 3; row++) await app.read("document.querySelector('li').remove()");
  expect(await app.read("changes")).toBe(1);
  expect((await app.describe({ capabilities: "changed" })).capabilities[0].record.total).toBe(7);
});
