import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { EXTENSION_ID } from "../support/browser";
import { scratchFolder } from "../support/program";
import { commandLine, examples, forThisTest } from "../support/world";
import { linesOf, onMachine, policyFile } from "./support";

const onLinux = test.runIf(process.platform === "linux");

test("policy check and explain need no browser, and a misspelt key exits with 2", async () => {
  const { plingside } = await commandLine();
  const { path, set } = policyFile({ blockedSites: ["*://pay.example.com/*"], maxEffect: "read" });
  const explain = (url: string) => plingside("policy", "explain", url, "--policy", path);
  expect((await plingside("policy", "check", path)).status).toBe(0);
  expect(await explain("https://example.com/")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(`read, by maxEffect in ${path}`),
  });
  expect(await explain("https://pay.example.com/")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("blockedSites"),
  });
  set({ blockedSite: [] });
  for (const args of [
    ["policy", "check", path],
    ["describe", "http://127.0.0.1:9/", "--policy", path],
  ]) {
    expect(await plingside(...args)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no key "blockedSite"'),
    });
  }
});

onLinux(
  "managed storage holds from a fresh browser's first action, no variable moves a pinned folder, and its audit log verifies",
  async () => {
    const dataFolder = join(forThisTest(scratchFolder()).path, "pinned");
    const plingside = onMachine({
      "plingside/policy.json": { dataFolder, maxEffect: "write" },
      "chromium/policies/managed/test.json": {
        "3rdparty": { extensions: { [EXTENSION_ID]: { maxEffect: "read" } } },
      },
      "opt/chrome/policies/managed/test.json": {
        "3rdparty": { extensions: { [EXTENSION_ID]: { maxEffect: "read" } } },
      },
    });
    const lift = policyFile({ maxEffect: "destructive" }).path;
    const { status, stdout } = await plingside(
      "invoke",
      `${await examples()}/todo/`,
      "add",
      "--input",
      '{"text":"x"}',
      "--policy",
      lift,
    );
    expect([status, stdout]).toEqual([
      1,
      expect.stringContaining("maxEffect in the browser's managed storage"),
    ]);
    expect(existsSync(join(dataFolder, "plingside.db"))).toBe(true);
    const exported = (await plingside("audit", "export")).stdout;
    expect(linesOf(exported)).toMatchObject([{ outcome: "denied" }]);

    expect((await plingside("audit", "verify")).stdout).toContain(linesOf(exported)[0].hash);
    const verify = (text: string) => {
      writeFileSync(join(dataFolder, "audit.jsonl"), `\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
      return plingside("audit", "verify", join(dataFolder, "audit.jsonl"));
    };
    expect((await verify(exported)).status).toBe(0);
    expect(await verify(exported.replace("denied", "completed"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("event 1"),
    });
  },
);

onLinux.each([
  [{ requireManagedPolicy: true }, 1, "requireManagedPolicy in /etc/plingside/policy.json"],
  [{ maxEfect: "read" }, 2, '/etc/plingside/policy.json cannot be used: there is no key "maxEfect"'],
])("the machine's file %j stops everything", async (policy, status, cause) => {
  const plingside = onMachine({ "plingside/policy.json": policy });
  expect(await plingside("describe", `${await examples()}/todo/`)).toMatchObject({
    status,
    stderr: expect.stringContaining(cause),
  });
});
