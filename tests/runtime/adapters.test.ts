// One behaviour suite, for all four ways of declaring.
import { spawnSync } from "node:child_process";
import { build } from "esbuild";
import { beforeAll, describe, expect, test } from "vitest";
import { bundling } from "../../examples/bundling.mjs";
import { until } from "../support/bare-browser";
import { PHONE } from "./apps/shared.js";
import { browserForFile } from "./support";

const ADAPTERS = ["markup", "plain", "vue", "react"];
const APPROVED = { approved: true };
const STYLE = "<style>ul{height:360px;overflow:auto;margin:0} li{height:60px}</style>";
const { visit, pages } = browserForFile();
let server = { stdout: "" };

async function bundle(name, options) {
  const define = { ...bundling.define, __VUE_OPTIONS_API__: "true" };
  const entryPoints = [`tests/runtime/apps/${name}.js`];
  return (await build({ ...bundling, define, entryPoints, write: false, ...options })).outputFiles[0].text;
}

beforeAll(async () => {
  const input = await bundle("react-server", { platform: "node", format: "cjs" });
  server = spawnSync(process.execPath, { input, encoding: "utf8" });
  for (const name of ADAPTERS) {
    const code = await bundle(name);
    const runtime = name === "markup" ? '<script src="/pling.js"></script>' : "";
    const html = name === "react" ? server.stdout : "";
    pages[`/${name}.js`] = (_, response) => response.setHeader("content-type", "text/javascript").end(code);
    pages[`/${name}`] =
      `${STYLE}${runtime}<script type="module" src="/${name}.js"></script><div id="app">${html}</div>`;
  }
});

test("React renders on a server, with no DOM and no warning", () => {
  expect(server).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("Task number 24") });
});

describe.each(ADAPTERS)("%s", (adapter) => {
  async function start() {
    const app = await visit(`/${adapter}`);
    await until("the app", () => app.read("Boolean(window.model)"));
    return { ...app, model: () => app.read("model()") };
  }

  test("describes regions, folded rows, state and what is unavailable", async () => {
    const app = await start();
    const page = await app.describe();
    const capability = (id) => page.capabilities.find((one) => one.id === id);
    expect(await app.read("client.announcements.length")).toBe(1);
    expect(page.faults).toBeUndefined();
    expect(page.regions[0]).toMatchObject({ id: "task_list", total: 72, visible: 18, hasMore: true });
    expect(capability("toggle")).toMatchObject({ effect: "write", record: { total: 24, offscreen: 18 } });
    expect(capability("remove")).toMatchObject({ effect: "destructive", approval: "always" });
    expect(capability("task_list_star").description).toBe("Star {record}");
    expect(capability("save_the_form").description).toBe("Save the form");
    expect(capability("size").inputSchema.properties.value.enum).toEqual(["s", "l"]);
    expect(capability("finish")).toMatchObject({ effect: "destructive", approval: "always" });
    expect(capability("sign").handoff).toEqual({ reason: "Only you can sign." });
    expect(page.records[23]).toEqual({
      id: "t24",
      label: "Task number 24",
      fields: { text: "Task number 24", done: false },
      scope: "task_list",
      inViewport: false,
      position: 24,
    });
    expect(page.state).toEqual({ found: "", phone: "••••0147" });
    expect(page.unavailable).toMatchObject([{ id: "remove@t2", reason: "It is disabled." }]);
    expect((await app.describe({ query: "NUMBER 2 task" })).recordWindow.total).toBe(7);
    expect(await app.describe({ capabilities: "changed" })).toMatchObject({
      capabilitiesUnchanged: true,
      ids: [],
    });
  });

  test("one call reaches a row out of view, and a scroll keeps every id", async () => {
    const app = await start();
    const inView = async () =>
      (await app.describe({ window: "viewport" })).records.map(({ id }) => id).join();
    const { changed, after } = await app.run("toggle", { record: "t24" });
    expect(changed.records.updated).toEqual([{ id: "t24", fields: ["done"] }]);
    expect(after.records).toMatchObject([{ id: "t24", fields: { done: true }, inViewport: true }]);
    expect((await app.model()).toggles).toBe(1);
    expect(await inView()).toBe("t19,t20,t21,t22,t23,t24");
    expect((await app.run("pling_scroll_task_list", { direction: "prev" })).changed.scrolled).toEqual([
      "task_list",
    ]);
    expect(await inView()).toBe("t14,t15,t16,t17,t18,t19");
    expect((await app.describe()).recordIds).toHaveLength(24);
  });

  // Field report: rows shifted after an action and the wrong one was hit.
  test("hits the named row after rows have shifted and been reordered", async () => {
    const app = await start();
    expect((await app.run("remove", { record: "t1" }, APPROVED)).changed.records.removed).toEqual(["t1"]);
    expect((await app.run("keep", { count: 3 })).data).toEqual({ kept: 3 });
    expect((await app.describe()).recordIds).toEqual(["t4", "t3", "t2"]);
    await app.run("toggle", { record: "t4" });
    expect((await app.model()).tasks.filter(({ done }) => done)).toMatchObject([{ id: "t4" }]);
    expect((await app.invoke("toggle", { record: "t1" })).error.code).toBe("INVALID_REQUEST");
    expect(await app.refusal("keep", { count: 1 })).toEqual({
      code: "ACTION_UNAVAILABLE",
      message: "Too few are left.",
    });
  });

  // Field report: setting .value did not fire React's onChange.
  test("works real controls, so that the app's own state follows", async () => {
    const app = await start();
    const values = {
      name: "Alder Labs",
      day: "2027-03-02",
      notes: "Ring twice",
      city: "Oslo",
      size: "l",
      speed: "fast",
    };
    for (const [id, value] of Object.entries(values)) {
      const input = ["size", "speed"].includes(id) ? { value } : { text: value };
      expect((await app.run(id, input)).changed.controls).toEqual([id]);
    }
    await app.run("notes", { text: "Knock" });
    expect((await app.refusal("day", { text: "tomorrow" })).code).toBe("INVALID_ARGS");
    expect(await app.model()).toMatchObject({ ...values, notes: "Knock" });
  });

  test("lets nothing invalid, unavailable or unapproved reach a handler", async () => {
    const app = await start();
    const before = await app.model();
    const refused = [
      ["keep", { count: 0 }, "INVALID_ARGS"],
      ["size", { value: "xl" }, "INVALID_ARGS"],
      ["toggle", { record: "t1", extra: 1 }, "INVALID_ARGS"],
      ["remove", { record: "t2" }, "ACTION_UNAVAILABLE"],
      ["remove", { record: "t3" }, "PERMISSION_DENIED"],
      ["ask", {}, "PERMISSION_DENIED"],
      ["finish", { name: "A", task: "t3" }, "PERMISSION_DENIED"],
    ];
    for (const [id, input, code] of refused) expect((await app.refusal(id, input)).code).toBe(code);
    expect((await app.invoke("toggle")).error.code).toBe("INVALID_REQUEST");
    expect((await app.invoke("toggle@t1")).error.code).toBe("CAPABILITY_NOT_EXPOSED");
    expect(await app.model()).toEqual(before);
  });

  test("a result holds what follows a request or a debounce, with no expect", async () => {
    const app = await start();
    const saved = await app.run("save_the_form");
    expect(saved.changed.feedback).toMatchObject([{ message: "Order saved for ••••0147" }]);
    expect((await app.run("search", { text: "milk" })).after.state).toEqual({ found: "milk" });
    expect((await app.run("task_list_star", { record: "t1" })).warning).toMatch(/nothing/);
    expect(JSON.stringify(app.heard)).not.toContain(PHONE);
  });

  test("a modal dialog leaves only its own Confirm", async () => {
    const app = await start();
    expect((await app.run("ask", {}, APPROVED)).after.capabilities).toMatchObject([
      { id: "dialog_confirm_it" },
    ]);
    const page = await app.describe();
    expect(page).toMatchObject({
      recordsTotal: 0,
      ids: expect.not.arrayContaining(["page_confirm_it", "name"]),
    });
    expect((await app.refusal("page_confirm_it")).message).toMatch(/behind a dialog/);
    await app.run("dialog_confirm_it");
    expect((await app.model()).confirmed).toBe("dialog");
    await app.run("page_confirm_it");
    expect((await app.model()).confirmed).toBe("page");
  });

  test("runs steps, checks expect, and waits for a handoff", async () => {
    const app = await start();
    const { changed } = await app.run("finish", { name: "Birch Press", task: "t20" }, APPROVED);
    expect(changed.records.removed).toEqual(["t20"]);
    expect((await app.model()).name).toBe("Birch Press");
    const failed = await app.refusal("finish", { name: "B", task: "t2" }, APPROVED);
    expect(failed).toMatchObject({ code: "STEP_FAILED", message: expect.stringMatching(/Step 2.*disabled/) });
    expect((await app.refusal("wish")).code).toBe("EXPECTATION_FAILED");
    await app.run("city", { text: "Oslo" });
    expect((await app.run("wish")).expect).toEqual({ description: "a city", met: true });
    const signing = app.run("sign");
    expect((await app.describe()).recordsTotal).toBe(23);
    await app.page.fill("#name", "X");
    expect((await signing).ok).toBe(true);
  });

  if (adapter === "vue" || adapter === "react") {
    test("takes everything back on unmount, and returns as the same instance", async () => {
      const app = await start();
      await app.read("client.announced.then(unmount)");
      const empty = await app.describe();
      expect([empty.ids, empty.records, empty.regions, empty.state]).toEqual([[], [], [], {}]);
      await app.read("start()");
      await expect.poll(async () => (await app.describe()).ids).toContain("keep");
      expect((await app.describe()).faults).toBeUndefined();
      expect(await app.read("client.announcements.length")).toBe(1);
    });
  }
});
