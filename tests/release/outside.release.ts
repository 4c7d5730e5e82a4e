// A release and a fresh clone each do the main job, with nothing of this checkout.
import { existsSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { newUser } from "../install/support";
import { launchBrowser } from "../support/browser";
import { call, examples, forThisTest, sendAndAllow } from "../support/world";
import { released, run } from "./support";

/** Installs a program, removes where it came from, and does a task in the side panel and another on the command line. */
async function doTheMainJob({ folder, home, data, env, model }, source: string, program: string) {
  await run([join(source, program), "install"], { cwd: folder, env });
  rmSync(source, { recursive: true });
  const url = `${await examples()}/todo/`;

  symlinkSync(join(home, ".config/chromium"), join(folder, "profile"));
  const browser = forThisTest(await launchBrowser(folder, { host: false, extension: false, env }));
  await browser.loadExtension(join(data, "extension"));
  const page = await browser.open(url);
  model.will(call("toggle", { record: "t24" }), "Done.");
  expect(await (await sendAndAllow(await browser.openPanel(page), "Finish the last task"))()).toBe("done");
  expect(await page.locator('[data-pling-record="t24"] input').isChecked()).toBe(true);

  const installed = (...args: string[]) => run([join(data, "bin/plingside"), ...args], { cwd: folder, env });
  model.will(call("add", { text: "Bread" }), "Added.");
  await installed("run", url, "Add bread");
  expect(model.results()).toEqual([expect.stringContaining("added [t25] Bread")]);
  model.will("The milk is left to you.");
  expect(await installed("demo", "--headless")).toContain("Water the plants");
}

test("the checksums match", async () => {
  expect(await run(["sha256sum", "-c", "SHA256SUMS"], { cwd: "dist/release" })).toContain(".deb: OK");
});

test("a release archive does the main job", async () => {
  const user = await newUser();
  await run(["tar", "-xzf", released(".tar.gz"), "-C", user.folder]);
  const source = join(user.folder, basename(released(".tar.gz"), ".tar.gz"));
  for (const file of ["docs/install.md", "THIRD-PARTY-LICENSES.txt"])
    expect(existsSync(join(source, file))).toBe(true);
  await doTheMainJob(user, source, "plingside");
});

test("a clone of the last commit, from a git URL, builds and does the main job", async () => {
  const user = await newUser();
  const source = join(user.folder, "clone");
  await run(["git", "clone", "--depth=1", pathToFileURL(".").href, source]);
  await run(["make", "build"], { cwd: source });
  await doTheMainJob(user, source, "bin/plingside");
});
