import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { launchBrowser } from "../support/browser";
import { call, examples, forThisTest, send, sendAndAllow } from "../support/world";
import { newUser } from "./support";

const CHROMIUM = { linux: ".config/chromium", darwin: "Library/Application Support/Chromium" }[
  process.platform
];

/** Installs, lets `change` alter what was installed, and opens the panel in the user's own Chromium. */
async function installed(change = (_data: string) => {}) {
  const user = await newUser();
  const { stdout, status } = await user.plingside("install");
  expect(status).toBe(0);
  change(user.data);
  symlinkSync(join(user.home, CHROMIUM), join(user.folder, "profile"));
  const browser = forThisTest(
    await launchBrowser(user.folder, { host: false, extension: false, env: user.env }),
  );
  await browser.loadExtension(/and pick (.*extension)$/m.exec(stdout)[1]);
  const page = await browser.open(`${await examples()}/todo/`);
  return { ...user, page, panel: await browser.openPanel(page) };
}

function edit(path: string, from: RegExp, to: string) {
  const text = readFileSync(path, "utf8");
  expect(text).toMatch(from);
  writeFileSync(path, text.replace(from, to));
}

function replaceHost(data: string, script: string) {
  writeFileSync(join(data, "bin/plingside"), `#!${process.execPath}\n${script}`);
  chmodSync(join(data, "bin/plingside"), 0o755);
}

/** A host of another release, which only answers the greeting. */
const greeter = (hello: object) => `process.stdin.once("data", () => {
  const text = JSON.stringify({ jsonrpc: "2.0", id: 1, result: ${JSON.stringify(hello)} });
  process.stdout.write(Buffer.concat([Buffer.from(new Uint32Array([text.length]).buffer), Buffer.from(text)]));
});`;

test("an extension one release ahead works; install upgrades under a running host; uninstall undoes it", async () => {
  const { model, panel, page, data, plingside } = await installed((data) =>
    edit(join(data, "extension/manifest.json"), /"version": ".*?"/, '"version": "99.0.0"'),
  );
  model.will(call("toggle", { record: "t24" }), "Done.");
  expect(await (await sendAndAllow(panel, "Finish the last task"))()).toBe("done");
  const healthy = await plingside("doctor");
  expect(healthy.stdout).toMatch(
    /ok +Chromium.*\n(.*\n)*ok +Host.*\nok +Database.*\nwarning Extension: Release 99.0.0.*\n.*Update the older/,
  );
  expect(healthy.status).toBe(0);

  expect((await plingside("install")).status).toBe(0);
  model.will(call("add", { text: "Bread" }), "Done.");
  expect(await (await send(panel, "Add bread"))()).toBe("done");
  expect(await page.locator("li").count()).toBe(25);

  expect((await plingside("uninstall")).status).toBe(0);
  expect(["bin", "extension", "plingside.db"].map((name) => existsSync(join(data, name)))).toEqual([
    false,
    false,
    true,
  ]);
  expect(await plingside("doctor")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("not registered"),
  });
});

test.each([
  [0, "Update the plingside program"],
  [99, "Update the extension"],
])("with a host whose messages are of version %i, the panel says: %s", async (version, remedy) => {
  const { panel } = await installed((data) => replaceHost(data, greeter({ version, release: "7.7.7" })));
  expect(await panel.getByRole("alert").first().innerText()).toMatch(
    new RegExp(`host \\(7.7.7\\).*${remedy}`, "s"),
  );
});

test("doctor says why a registered host does not connect", async () => {
  const { data, plingside } = await newUser();
  const errors = async () => {
    const { findings } = JSON.parse((await plingside("doctor", "--json")).stdout);
    return findings
      .filter(({ severity }) => severity === "error")
      .map(({ link, message, hint }) => `${link}: ${message} ${hint}`);
  };
  await plingside("install");
  expect(await errors()).toEqual([]);

  writeFileSync(join(data, "config.toml"), "provider = ");
  expect(await errors()).toEqual([expect.stringMatching(/^Model: .*config\.toml/)]);
  rmSync(join(data, "config.toml"));
  writeFileSync(join(data, "plingside.db"), "not a database, but long enough to be taken for a broken one");
  expect(await errors()).toEqual([expect.stringMatching(/^Database: .*is damaged.*data reset/)]);
  rmSync(join(data, "plingside.db"));
  replaceHost(data, 'console.error("a library is missing"); process.exit(3)');
  expect(await errors()).toEqual([
    expect.stringMatching(/^Host: .*status 3.*a library is missing.*plingside install/),
  ]);
  replaceHost(data, 'console.log("Welcome!")');
  expect(await errors()).toEqual([expect.stringMatching(/^Host: .*does not answer as the host/)]);
});
