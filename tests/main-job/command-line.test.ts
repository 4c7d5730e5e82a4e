import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { barePage } from "../support/bare-page";
import { environment, PROGRAM } from "../support/program";
import { call, commandLine, examples, site } from "../support/world";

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
