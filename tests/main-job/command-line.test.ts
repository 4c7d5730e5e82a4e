import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { barePage } from "../support/bare-page";
import { environment, PROGRAM } from "../support/program";
import { reports } from "../support/reports";
import { call, commandLine, examples, site } from "../support/world";

const lines = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("a model reaches any of hundreds of actions, and with no terminal a missing value is named", async () => {
  const { plingside, model } = await commandLine();
  model.will(call("report_300"), call("find_actions", { query: "print" }), call("print"));
  const { status, stdout } = await plingside("run", await site({ "/": reports }), "Run report 300");
  expect(stdout).toMatch(/report_300: done.*No value was given for copies, so this did not run/s);
  expect(status).toBe(1);
  const [first, , found] = model.requests.map(({ tools }) => tools.map((tool) => tool.function));
  expect(first.map(({ name }) => name)).toContain("report_300");
  expect(first.at(-1).description).toMatch(`${451 - (first.length - 1)} more actions`);
  expect([first, found].map((tools) => tools.some(({ name }) => name === "print"))).toEqual([false, true]);
});

test("describe and invoke print whole envelopes, for a page that implements only the binding", async () => {
  const { plingside } = await commandLine();
  const url = await site({ "/": barePage() });
  const described = await plingside("describe", url, "--json");
  expect(JSON.parse(described.stdout)).toMatchObject({
    protocol: "pling.surface/0.1",
    ok: true,
    result: { capabilities: [{ id: "count.up" }] },
  });
  const invoked = await plingside("invoke", url, "count.up", "--input", '{"by":3}', "--json");
  expect(JSON.parse(invoked.stdout)).toMatchObject({ ok: true, result: { count: 3 }, status: "done" });
  expect([described.status, invoked.status]).toEqual([0, 0]);
});

test("an approval is refused with no terminal, and can be given in advance", async () => {
  const { plingside } = await commandLine();
  const remove = ["invoke", `${await examples()}/todo/`, "remove", "--input", '{"record":"t24"}', "--json"];
  const refused = await plingside(...remove);
  expect(JSON.parse(refused.stdout).result.error.code).toBe("PERMISSION_DENIED");
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/Water the plants.*--approve all/),
  });
  const approved = await plingside(...remove, "--approve", "all");
  expect(JSON.parse(approved.stdout).result.result.changed.records.removed).toEqual(["t24"]);
  expect(approved.status).toBe(0);
});

// util-linux's script gives the program a terminal.
test.runIf(process.platform === "linux")("an approval is asked on the terminal", async () => {
  const { home } = await commandLine();
  const command = `'${PROGRAM}' invoke ${await examples()}/todo/ remove --input '{"record":"t1"}'`;
  const { stdout, status } = spawnSync("script", ["-qec", command, "/dev/null"], {
    input: "y\n",
    env: environment(home),
    encoding: "utf8",
  });
  expect(stdout).toMatch(/Approve remove t1 "Buy milk".*\[y\/N\][\s\S]*removed \[t1\]/);
  expect(status).toBe(0);
});

test("run prints its steps and answer as text, and logs none of the page", async () => {
  const { plingside, model, home } = await commandLine({ PLINGSIDE_API_KEY: "key-under-test" });
  model.will(call("add", { text: "Bread\u001b[2J" }), "Added.\u001b]0;title\u0007\u009b");
  const { stdout, status } = await plingside("run", `${await examples()}/todo/`, "Add bread");
  expect(stdout).toMatch(
    /^add .*: done\n {2}added \[t25\] .*Bread.*\nAdded\..*\nDone\. Steps: 1, tokens: 220/,
  );
  expect(stdout).not.toMatch(/[^\P{Cc}\n]/u);
  expect(status).toBe(0);
  expect(readFileSync(join(home, "host.log"), "utf8")).not.toMatch(/Bread|milk|key-under-test/i);
});

test("run --json gives one event a line, and fails when the page did not do what the model claims", async () => {
  const { plingside, model } = await commandLine();
  model.will(call("remove", { record: "t1" }), "Deleted!");
  const { stdout, status } = await plingside("run", `${await examples()}/todo/`, "Delete the milk", "--json");
  expect(lines(stdout)).toMatchObject([
    { kind: "request" },
    { question: { answer: "no" } },
    { step: { status: "refused" } },
    { kind: "answer" },
    { summary: { outcome: "incomplete" } },
  ]);
  expect(status).toBe(1);
});

test("naming a URL is consent for its origin alone, and a kept profile keeps its login", async () => {
  const { plingside, folder } = await commandLine();
  const other = await site({
    "/": barePage("page.count = localStorage.visits = Number(localStorage.visits ?? 0) + 1;"),
  });
  const url = await site({ "/": (_, response) => response.writeHead(302, { location: other }).end() });
  const describe = ["describe", url, "--profile", join(folder, "kept")];
  expect(await plingside(...describe)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(`--allow-site ${other}`),
  });
  expect((await plingside(...describe, "--allow-site", other)).stdout).toContain("count=2");
});

test("a page that declares nothing, and a missing model, are named with their remedies", async () => {
  const { plingside } = await commandLine({
    PLINGSIDE_PROVIDER: "",
    PLINGSIDE_BASE_URL: "",
    PLINGSIDE_MODEL: "",
  });
  const url = await site({ "/plain": "<h1>News</h1>", "/": barePage() });
  const [plain, noModel] = await Promise.all([
    plingside("describe", `${url}/plain`),
    plingside("run", url, "Count"),
  ]);
  expect(plain).toMatchObject({ status: 1, stderr: expect.stringMatching(/declares no actions.*\nhint: /) });
  expect(noModel).toMatchObject({ status: 2, stderr: expect.stringMatching(/model.*\nhint: /) });
});

test("with no display, the demo goes through the example and prints each step", async () => {
  const { plingside } = await commandLine({
    DISPLAY: "",
    WAYLAND_DISPLAY: "",
    PLINGSIDE_PROVIDER: "",
    PLINGSIDE_BASE_URL: "",
    PLINGSIDE_MODEL: "",
  });
  const { stdout, status } = await plingside("demo", ...(process.platform === "linux" ? [] : ["--headless"]));
  expect(stdout).toMatch(
    /toggle t24 .*: done[\s\S]*added \[t25\][\s\S]*remove t2 .*: refused[\s\S]*No model is set up/,
  );
  expect(status).toBe(0);
});

test("install registers a host that starts, and uninstall undoes it", async () => {
  const { folder, home } = await commandLine();
  const run = (...args: string[]) =>
    spawnSync(args[0], args.slice(1), { env: environment(home, { HOME: folder }), encoding: "utf8" });
  expect(run(PROGRAM, "install").stdout).toContain(join(home, "extension"));
  const browserFolder =
    process.platform === "linux" ? ".config/chromium" : "Library/Application Support/Chromium";
  const manifest = join(folder, browserFolder, "NativeMessagingHosts/plingside.host.json");
  const { path, allowed_origins } = JSON.parse(readFileSync(manifest, "utf8"));
  expect(run(path, allowed_origins[0])).toMatchObject({ status: 0, stdout: "" });
  const { version } = JSON.parse(readFileSync(join(home, "extension/manifest.json"), "utf8"));
  expect(run(path, "--version").stdout).toContain(version);
  run(PROGRAM, "uninstall");
  expect([manifest, path].filter(existsSync)).toEqual([]);
});
