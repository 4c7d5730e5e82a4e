import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { EXTENSION_ID } from "../support/browser";
import { scratchFolder } from "../support/program";
import { call, commandLine, examples, forThisTest } from "../support/world";
import { auditOf, linesOf, onMachine, policyFile } from "./support";

const onLinux = test.runIf(process.platform === "linux");

test("a forbidden action is withheld from the model, refused by name if it calls it anyway, and audited", async () => {
  const { plingside, model, home, folder } = await commandLine();
  const { path } = policyFile({ maxEffect: "write", redactFields: ["priority"] });
  const url = `${await examples()}/todo/`;
  model.will(
    call("add", { text: "Private words" }),
    call("remove", { record: "t1" }),
    call("=cmd|calc"),
    "No.",
  );
  const { status } = await plingside("run", url, "Tidy up", "--policy", path, "--approve", "all");
  expect(status).toBe(1);
  expect(JSON.stringify(model.requests[0])).not.toMatch(/Delete a task|medium/);
  expect(model.requests[0].messages.at(-1).content).toMatch(/forbidden by the policy.*: remove/);
  expect(model.results()[1]).toContain(`maxEffect in ${path}`);

  const events = await auditOf(home);
  const who = { user: expect.stringMatching(/./), caller: "agent", origin: new URL(url).origin };
  expect(events).toMatchObject([
    { ...who, seq: 1, capability: "add", approval: "none", outcome: "completed" },
    { ...who, capability: "remove", record: "t1", outcome: "denied", rule: `maxEffect in ${path}` },
    { outcome: "denied", code: "CAPABILITY_NOT_EXPOSED" },
  ]);
  expect(JSON.stringify(events)).not.toMatch(/Private|milk/);
  expect((await plingside("audit", "export", "--format", "csv")).stdout).toContain(",'=cmd|calc,");

  expect((await plingside("audit", "verify")).stdout).toContain(events[2].hash);
  const exported = (await plingside("audit", "export")).stdout;
  const verify = (text: string) => {
    writeFileSync(join(folder, "audit.jsonl"), `\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
    return plingside("audit", "verify", join(folder, "audit.jsonl"));
  };
  expect((await verify(exported)).status).toBe(0);
  expect(await verify(exported.replace("denied", "completed"))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("event 2"),
  });
});

test("--approve all never satisfies confirmWrites", async () => {
  const { plingside } = await commandLine();
  const flags = ["--json", "--approve", "all", "--policy", policyFile({ confirmWrites: true }).path];
  const { status, stdout } = await plingside(
    "invoke",
    `${await examples()}/todo/`,
    "toggle",
    "--input",
    '{"record":"t1"}',
    ...flags,
  );
  expect(JSON.parse(stdout).result.error).toEqual({
    code: "PERMISSION_DENIED",
    message: expect.stringContaining("confirmWrites"),
  });
  expect(status).toBe(1);
});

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
  "managed storage holds from a fresh browser's first action, and no variable moves a pinned folder",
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
    expect(linesOf((await plingside("audit", "export")).stdout)).toMatchObject([{ outcome: "denied" }]);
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
