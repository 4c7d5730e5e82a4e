import { expect, test } from "vitest";
import { button, composer, downloaded, expectAccessible, reads } from "../panel/support";
import { call, entries, press, send, sidePanel } from "../support/world";
import { CREATE, helpdesk, packFor } from "./helpdesk";

test("a person teaches two pages, tries the pack, saves it and uses it", async () => {
  const { url, writes } = await helpdesk();
  const { panel, page, model } = await sidePanel(`${url}/tickets`);
  const tick = (name: string | RegExp) => panel.getByRole("checkbox", { name }).check();
  await press(panel, "Teach Plingside this site");
  await reads(
    panel.getByRole("region", { name: "Lists" }),
    /List: subject, status.*Delete \(one row\)\s*Destructive/s,
  );
  expect(await panel.getByRole("checkbox", { checked: true }).count()).toBe(0);
  expect(await button(panel, "Save").isDisabled()).toBe(true);
  await page.locator("canvas[data-plingside-overlay]").waitFor({ state: "attached" });

  await tick(/^Use List/);
  await tick("Use Go to “New ticket”");
  await panel.getByRole("textbox", { name: "Name of status" }).fill("state");
  await press(panel, "Point at something");
  await expect
    .poll(async () => {
      await page.locator("#count").click();
      return panel.getByRole("textbox", { name: "Name of count" }).count();
    })
    .toBe(1);
  await expectAccessible(panel);

  await page.goto(`${url}/new`);
  await reads(
    panel.getByRole("region", { name: "Forms" }),
    /Create: New ticket\s*Changes\s*Send to the customer.*Destructive/s,
  );
  await tick("Use Create: New ticket");
  expect(
    await panel.getByRole("region", { name: "Forms" }).getByRole("checkbox", { checked: true }).count(),
  ).toBe(4);
  expect(model.requests).toEqual([]);
  model.will('{"create":"Open a ticket"}');
  await press(panel, "Improve descriptions");
  await panel.getByRole("textbox", { name: "Name of Open a ticket" }).waitFor();

  await press(panel, "Try it");
  await press(panel, "Allow this site");
  await panel.getByRole("option", { name: /Open a ticket/ }).waitFor();
  await composer(panel).fill("");
  await press(panel, "Show");
  await press(panel, "Save");
  await reads(panel.getByRole("main"), "come from the pack");

  await page.goto(`${url}/tickets`);
  await button(panel, "Teach this page too").waitFor();
  model.will(call("new_ticket"), call("create", { subject: "No coffee" }), "Done.");
  const outcome = await send(panel, "Open a ticket: No coffee");
  await reads(entries(panel, "question"), /Pack\s*127\S+ [0-9a-f]{8}.*has not vouched/s);
  await press(panel, "Always allow");
  expect(await outcome()).toBe("done");
  expect(writes).toEqual(["/new No coffee,1,"]);
  const first = JSON.stringify(model.requests[1]);
  expect(first).toMatch(/6 tickets.*state=open/s);
  expect(first).not.toMatch(/Delete/);
});

test("an import shows what the pack would expose before it is added, and an export gives the same file", async () => {
  const { url } = await helpdesk();
  const { panel } = await sidePanel(`${url}/new`);
  const choose = (text: string) =>
    panel
      .locator("input[type=file]")
      .setInputFiles({ name: "desk.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await press(panel, "Site packs");
  await reads(panel.getByRole("region", { name: "Included, and off" }), /django-admin.*dokuwiki.*redmine/s);
  await choose(packFor(url, { ...CREATE, kind: "dangerous" }));
  await reads(panel.getByRole("alert"), /desk.json, at declare\[0\].kind.*read, write, danger/s);
  await press(panel, "Back");

  const pack = packFor(url, CREATE, { select: "h1", state: "heading" });
  await choose(pack);
  await reads(panel.getByRole("main"), /Sites.*127.0.0.1.*Create a ticket.*heading ← h1/s);
  await expectAccessible(panel);
  await press(panel, "Add this pack");
  await button(panel, /Options for helpdesk/).click();
  expect((await downloaded(panel, "Export")).text).toBe(pack);
  expect((await downloaded(panel, "Export as attributes")).text).toContain('data-pling-tool="create"');
  await press(panel, "Back");
  await reads(panel.getByRole("main"), "come from the pack “helpdesk”");
});
