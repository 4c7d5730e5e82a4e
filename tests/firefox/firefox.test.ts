import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { newUser } from "../install/support";
import { helpdesk, packFor, ROWS } from "../packs/helpdesk";
import { call, examples } from "../support/world";
import { launchFirefox } from "./support";

test("Firefox's sidebar does a task, asks before a deletion, follows a navigation, and uses a pack", {
  timeout: 120_000,
}, async () => {
  const { folder, model, data, env, plingside } = await newUser();
  await plingside("install");
  const addOn = join(folder, "plingside.xpi");
  copyFileSync(join(data, "plingside-firefox.xpi"), addOn);
  await plingside("uninstall");
  const firefox = await launchFirefox(env, addOn);
  const page = await firefox.browser.newPage();
  const url = await examples();
  await page.goto(`${url}/todo/`);
  await firefox.pressIcon();
  await expect.poll(firefox.text).toContain("plingside install");

  await plingside("install");
  model.will([call("toggle", { record: "t24" }), call("remove", { record: "t1" })], "Both are done.");
  await firefox.send("Finish the last task, and delete the milk");
  await firefox.press("Allow this site");
  await expect.poll(firefox.text).toMatch(/Run this action\?[\s\S]*Buy milk/);
  expect(await page.$eval('[data-pling-record="t24"] input', (box) => box.checked)).toBe(true);
  expect(await page.$$eval("li", (rows) => rows.length)).toBe(24);

  await firefox.press("Approve");
  await expect.poll(firefox.outcomes).toEqual(["done"]);
  expect(await page.$('[data-pling-record="t1"]')).toBeNull();
  expect(model.results()[0]).toContain("done false → true");

  // A task follows its tab into the next document.
  await page.goto(`${url}/booking/`);
  await expect.poll(firefox.text).toContain("Book a room");
  model.will(
    [call("set_company", { text: "Alder Labs" }), call("set_email", { text: "a@example.com" }), call("next")],
    call("set_room", { value: "Library" }),
    "Chosen.",
  );
  await firefox.send("Choose the Library for Alder Labs");
  await expect.poll(firefox.outcomes).toEqual(["done", "waiting"]);
  expect(await page.$eval("#room", (select) => select.value)).toBe("Library");

  // A site that declares nothing gets its pack, under a strict policy.
  const desk = await helpdesk();
  writeFileSync(join(folder, "desk.json"), packFor(desk.url, ROWS));
  await plingside("pack", "add", join(folder, "desk.json"));
  await page.goto(`${desk.url}/tickets`);
  await expect.poll(firefox.text).toContain("Help desk");
  model.will(call("remove", { record: "102" }), "Deleted.");
  await firefox.press("New conversation");
  await firefox.send("Delete the ticket about a laptop");
  await firefox.press("Allow this site");
  await firefox.press("Approve");
  await expect.poll(firefox.outcomes).toEqual(["done"]);
  expect(desk.writes).toEqual(["remove 102"]);
});
