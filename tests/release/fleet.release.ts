// An administrator's whole way, with the .deb and a bundle. It writes to /etc, so it runs in private-machine.sh.
import { generateKeyPairSync } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { launchFirefox } from "../firefox/support";
import { newUser } from "../install/support";
import { launchBrowser } from "../support/browser";
import { serve } from "../support/site";
import { call, entries, examples, forThisTest, send, sendAndAllow } from "../support/world";
import { released, run } from "./support";

const HOST_MANIFEST = "/etc/chromium/native-messaging-hosts/plingside.host.json";
const BROWSER_POLICY = "/etc/chromium/policies/managed/plingside.json";

beforeAll(() => {
  expect(readFileSync("/proc/mounts", "utf8"), "Run `make test-release`").toMatch(/^private \/etc overlay/m);
});

/** Installs the .deb, and a bundle of this policy. Gives the extension's id. */
async function rollOut(folder: string, policy: object): Promise<string> {
  const bundle = join(folder, "bundle");
  const web = forThisTest(
    await serve((request, response) => {
      const path = join(bundle, "web", new URL(request.url, "http://web").pathname);
      response.writeHead(existsSync(path) ? 200 : 404).end(existsSync(path) ? readFileSync(path) : "");
    }),
  );
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  writeFileSync(join(folder, "key.pem"), privateKey.export({ type: "pkcs8", format: "pem" }));
  writeFileSync(join(folder, "policy.json"), JSON.stringify(policy));

  await run(["dpkg", "--install", released(".deb")]);
  const args = ["--policy", "policy.json", "--key", "key.pem", "--url", web.url, "--out", bundle];
  const printed = await run(["/usr/bin/plingside", "bundle", ...args], { cwd: folder });
  await run(["cp", "-R", `${bundle}/linux/.`, "/"]);
  return /id is ([a-p]{32})/.exec(printed)[1];
}

test("the .deb and a bundle force the extension; a task runs, a forbidden one is refused, and both are audited", async () => {
  const { folder, model, env } = await newUser();
  const site = await examples();
  const id = await rollOut(folder, {
    requireManagedPolicy: true,
    allowedSites: ["http://127.0.0.1/*"],
    maxEffect: "write",
    blockedCapabilities: ["ed*"],
  });
  // An upgrade must keep the organisation's id.
  await run(["dpkg", "--install", released(".deb")]);

  // A key that is added by hand, and misspelt, is dropped by the browser in silence.
  const browserPolicy = JSON.parse(readFileSync(BROWSER_POLICY, "utf8"));
  browserPolicy["3rdparty"].extensions[id].blockedSite = ["https://example.com/*"];
  // By default no debugger, and so no test, may attach to a forced extension.
  writeFileSync(BROWSER_POLICY, JSON.stringify({ ...browserPolicy, DeveloperToolsAvailability: 1 }));

  // A user's own host would come first, were those not turned off.
  const own = { ...JSON.parse(readFileSync(HOST_MANIFEST, "utf8")), path: "/bin/false" };
  mkdirSync(join(folder, "profile/NativeMessagingHosts"), { recursive: true });
  writeFileSync(join(folder, "profile/NativeMessagingHosts/plingside.host.json"), JSON.stringify(own));

  const browser = forThisTest(
    await launchBrowser(folder, { host: false, extension: false, forced: id, env }),
  );
  const worker = await browser.worker();
  await expect
    .poll(() => worker.evaluate(() => globalThis.chrome?.management?.getSelf()))
    .toMatchObject({ id, installType: "admin", mayDisable: false });
  const report = await browser.open("chrome://policy");
  const row = report
    .locator("policy-row", { hasText: "NativeMessagingUserLevelHosts" })
    .locator(".policy.row");
  expect(await row.first().innerText()).toMatch(/false\s+Platform\s+Machine\s+Mandatory\s+OK/);

  const page = await browser.open(`${site}/todo/`);
  const panel = await browser.openPanel(page);
  model.will(call("toggle", { record: "t24" }), "Done.");
  expect(await (await sendAndAllow(panel, "Finish the last task"))()).toBe("done");
  expect(await page.locator('[data-pling-record="t24"] input').isChecked()).toBe(true);
  const offered = model.requests[0].tools.map((tool) => tool.function.name);
  expect(["toggle", "edit", "remove"].map((name) => offered.includes(name))).toEqual([true, false, false]);

  model.will(call("remove", { record: "t1" }), "I may not.");
  expect(await (await send(panel, "Delete the milk"))()).toBe("incomplete");
  expect(await entries(panel, "step").last().innerText()).toContain("maxEffect");
  expect(await page.locator("li").count()).toBe(24);

  const plingside = (...args: string[]) => run(["/usr/bin/plingside", ...args], { env });
  const audited = (await plingside("audit", "export"))
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(audited).toContainEqual(
    expect.objectContaining({ origin: site, capability: "toggle", record: "t24", outcome: "completed" }),
  );
  expect(audited).toContainEqual(
    expect.objectContaining({ origin: site, capability: "remove", outcome: "denied" }),
  );
  await plingside("audit", "verify");
  const examined = await plingside("doctor");
  expect(examined).toMatch(new RegExp(`ok +Managed storage: .*${id}.*"maxEffect":"write"`));
  expect(examined).toContain("sets blockedSite, which did not arrive");

  await browser.close();
  await run(["dpkg", "--remove", "plingside"]);
  expect([HOST_MANIFEST, "/opt/plingside", "/etc/plingside/policy.json"].map(existsSync)).toEqual([
    false,
    false,
    true,
  ]);
});

test("Firefox ESR takes the add-on and its policy from the bundle", async () => {
  const { folder, model, env } = await newUser();
  await rollOut(folder, { requireManagedPolicy: true, maxEffect: "write" });
  // The rule is then in managed storage alone.
  writeFileSync("/etc/plingside/policy.json", JSON.stringify({ requireManagedPolicy: true }));
  await run([
    "install",
    "-D",
    join(folder, "bundle/firefox/policies.json"),
    "/etc/firefox/policies/policies.json",
  ]);

  const firefox = await launchFirefox(env);
  const page = await firefox.browser.newPage();
  await page.goto(`${await examples()}/todo/`);
  await firefox.pressIcon();
  model.will([call("toggle", { record: "t24" }), call("remove", { record: "t1" })], "I may not delete it.");
  await firefox.send("Finish the last task, and delete the milk");
  await firefox.press("Allow this site");
  await expect.poll(firefox.outcomes).toEqual(["incomplete"]);
  expect(await page.$eval('[data-pling-record="t24"] input', (box) => box.checked)).toBe(true);
  expect(await firefox.text()).toContain("maxEffect in the browser's managed storage");
});
