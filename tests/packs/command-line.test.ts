import { createHash, generateKeyPairSync } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Validator } from "@cfworker/json-schema";
import { expect, test } from "vitest";
import schema from "../../protocol/pack.schema.json";
import { commandLine } from "../support/world";
import { CREATE, helpdesk, packFor, ROWS } from "./helpdesk";

const errorsIn = (text: string) =>
  new Validator(schema as never, "2020-12").validate(JSON.parse(text)).errors;

async function withFiles() {
  const made = await commandLine();
  const save = (name: string, text: string) => {
    writeFileSync(join(made.folder, name), text);
    return join(made.folder, name);
  };
  return { ...made, save };
}

test("the shipped packs follow the published schema, which refuses a misspelt key", () => {
  const folder = "host/internal/settings/pack/shipped";
  expect(readdirSync(folder).map((name) => errorsIn(readFileSync(join(folder, name), "utf8")))).toEqual([
    [],
    [],
    [],
  ]);
  expect(errorsIn(packFor("https://example.com", { ...ROWS, feild: "x" }))).not.toEqual([]);
});

test("a draft runs as it is printed, and check fails once the site has changed", async () => {
  const [{ url, writes, changes }, { plingside, save }] = [await helpdesk(), await withFiles()];
  const { stdout } = await plingside("pack", "draft", `${url}/tickets`);
  expect(errorsIn(stdout)).toEqual([]);
  const file = save("draft.json", stdout);
  const invoked = await plingside(
    "invoke",
    `${url}/tickets`,
    "delete",
    "--input",
    '{"record":"102"}',
    "--pack",
    file,
    "--approve",
    "all",
  );
  expect([invoked.status, writes]).toEqual([0, ["remove 102"]]);
  const hash = createHash("sha256").update(stdout).digest("hex");
  expect(JSON.parse((await plingside("audit", "export")).stdout)).toMatchObject({
    capability: "delete",
    packHash: hash,
  });

  changes.set('id="new"', 'id="add"');
  expect(await plingside("pack", "check", file, `${url}/tickets`)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/needs mending.*"#new", for new_ticket.*errors: 1\n/s),
  });
  expect(await plingside("pack", "check", file, `${url}/new`)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("declares nothing on"),
  });
});

test("an administrator's pack is pinned and does not ask, where it is the only kind", async () => {
  const [{ url, writes }, { plingside, save, folder }] = [await helpdesk(), await withFiles()];
  const file = save("desk.json", packFor(url, CREATE));
  const pem = generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey.export({
    type: "pkcs8",
    format: "pem",
  });
  const out = join(folder, "bundle");
  const sources = [
    "--policy",
    save("policy.json", '{"allowUserPacks":false}'),
    "--key",
    save("key.pem", `${pem}`),
  ];
  expect(
    (await plingside("bundle", ...sources, "--url", "https://example.com/it", "--out", out, "--pack", file))
      .status,
  ).toBe(0);

  const policy = join(out, "linux/etc/plingside/policy.json");
  const create = () =>
    plingside("invoke", `${url}/new`, "create", "--input", '{"subject":"A"}', "--policy", policy);
  expect([(await create()).status, writes]).toEqual([0, ["/new A,1,"]]);

  save(
    join("bundle/linux/etc/plingside", JSON.parse(readFileSync(policy, "utf8")).packs[0].file),
    packFor(url, ROWS),
  );
  expect(await plingside("policy", "check", policy)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("the policy pins"),
  });
});

test("packs are added, listed, exported and removed, and a shipped one needs its site", async () => {
  const { plingside, save } = await withFiles();
  const pack = packFor("https://help.example.com", ROWS);
  expect((await plingside("pack", "add", save("desk.json", pack))).stdout).toMatch(
    /remove\(\), destructive.*status ← .status/s,
  );
  expect(await plingside("pack", "add", "redmine")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--site"),
  });
  await plingside("pack", "add", "redmine", "--site", "https://example.com/redmine");
  expect((await plingside("pack", "export", "HelpDesk")).stdout).toBe(pack);
  await plingside("pack", "remove", "helpdesk");
  expect((await plingside("pack", "list")).stdout).toMatch(
    /^redmine \(yours, \w+\).* on https:..example.com.redmine.\*\n$/,
  );
});
