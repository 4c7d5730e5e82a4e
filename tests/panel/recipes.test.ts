import { expect, test } from "vitest";
import { call, entries, press, sendAndAllow, sidePanel } from "../support/world";
import { button, downloaded, expectAccessible, reads, taskTexts } from "./support";

const file = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

const rowStatuses = (panel) =>
  entries(panel, "row").evaluateAll((rows) => rows.map((row) => row.dataset.status));

async function openRecipe(panel, name: string) {
  await press(panel, "Recipes");
  await button(panel, new RegExp(`^${name}`)).click();
}

async function runOver(panel, name: string, csv: string, again = false) {
  await openRecipe(panel, name);
  await panel.getByRole("radio", { name: "For each CSV row" }).check();
  await panel.getByLabel("CSV file").setInputFiles(file("rows.csv", csv));
  if (again) await panel.getByRole("radio", { name: "Start over" }).check();
  await press(panel, "Run");
}

test("a finished task becomes a recipe that replays with no model, alone or over a CSV file", async () => {
  const { panel, page, model } = await sidePanel();
  const added = async () => (await taskTexts(page)).slice(24);
  model.will(call("add", { text: "Bread" }), "Added.");
  await (await sendAndAllow(panel, "Add bread"))();

  await press(panel, "Save as recipe");
  await panel.getByLabel("Name", { exact: true }).fill("Shopping");
  await panel.getByRole("checkbox", { name: "Bread" }).check();
  await panel.getByLabel("Input name for Bread").fill("item");
  await expectAccessible(panel);
  await press(panel, "Save recipe");

  await button(panel, /^Shopping 1 step · 1 input/).click();
  await panel.getByLabel("item").fill("Eggs");
  await expectAccessible(panel);
  await press(panel, "Run");
  await reads(entries(panel, "summary"), /Done.*no tokens/s);
  expect(await added()).toEqual(["Bread", "Eggs"]);

  await runOver(panel, "Shopping", "thing\nTea\n");
  await reads(panel.getByRole("alert"), /rows\.csv.*item/s);
  await expectAccessible(panel);
  // As Excel saves it in much of Europe.
  const excel = '\ufeffItem;Note\r\n"Tea; green";a\r\n=1+1;b\r\n豆腐;c\r\n';
  await panel.getByLabel("CSV file").setInputFiles(file("rows.csv", excel));
  await press(panel, "Run");
  await panel.getByText("3 of 3 rows · 3 done").waitFor();
  expect(await added()).toEqual(["Bread", "Eggs", "Tea; green", "=1+1", "豆腐"]);
  const report = await downloaded(panel, "Download report");
  expect(report.name).toBe("shopping.report.csv");
  expect(report.text).toContain("'=1+1;b;done;;3");

  await runOver(panel, "Shopping", `${excel}Rice;d\r\n`);
  await expect.poll(() => rowStatuses(panel)).toEqual(["skipped", "skipped", "skipped", "done"]);
  await runOver(panel, "Shopping", "item\nRice\n", true);
  await expect.poll(async () => (await added()).slice(-3)).toEqual(["豆腐", "Rice", "Rice"]);

  // A long run shows its latest rows, and stays at its end.
  await runOver(panel, "Shopping", ["item", ...Array(40).keys()].join("\n"));
  await button(panel, "Download report").waitFor();
  const belowView = () =>
    panel.getByRole("main").evaluate((main) => main.scrollHeight - main.scrollTop - main.clientHeight);
  await expect.poll(belowView).toBeLessThan(2);
  expect(await entries(panel, "row").count()).toBe(20);
  await press(panel, "Show more rows");
  await expect.poll(() => entries(panel, "row").count()).toBe(40);
  expect(model.requests).toHaveLength(2);

  await press(panel, "Recipes");
  await press(panel, "Options for Shopping");
  const shared = await downloaded(panel, "Export");
  await press(panel, "Delete");
  await expectAccessible(panel);
  await press(panel, "Delete");
  await panel.getByText("No recipes yet").waitFor();
  await panel.getByLabel("Import").setInputFiles(file("notes.json", "not a recipe"));
  await reads(panel.getByRole("alert"), "notes.json");
  await panel.getByLabel("Import").setInputFiles(file(shared.name, shared.text));
  await button(panel, /^Shopping/).click();
  await press(panel, "Back");
  await panel.getByLabel("Import").setInputFiles(file(shared.name, shared.text.replace('"add"', '"put"')));
  await panel.getByLabel("Name for the imported recipe").fill("Errands");
  await expectAccessible(panel);
  await press(panel, "Save");
  await button(panel, /^Errands/).click();
  await reads(panel.getByRole("region", { name: "Steps" }), "{{item}}");
});

test("a replay passes the gate, says where it stopped, and resumes without repeating a write", async () => {
  const { panel, page, model } = await sidePanel();
  model.will(call("remove", { record: "t1" }), "Deleted.");
  await sendAndAllow(panel, "Clear");
  await press(panel, "Approve");
  await press(panel, "Save as recipe");
  await panel.getByRole("checkbox", { name: "Buy milk" }).check();
  await press(panel, "Save recipe");
  await press(panel, "Back");

  await runOver(panel, "Clear", "row\nCall the plumber\nNo such task\nClean the garage\n");
  await press(panel, "Approve");
  await panel.getByText("2 of 3 rows").waitFor();
  expect(await panel.getByRole("progressbar").evaluate((bar) => bar.value)).toBe(2);
  await reads(entries(panel, "row").nth(1), /Line 3.*Step 1 of 1 \(remove\).*no row "No such task"/s);
  await entries(panel, "row").first().click();
  await reads(entries(panel, "row").first(), "Removed “Call the plumber”");
  await expectAccessible(panel);
  await press(panel, "Stop");
  await reads(entries(panel, "summary"), "Stopped");
  expect(await taskTexts(page)).toContain("Clean the garage");

  await press(panel, "Resume");
  await press(panel, "Approve");
  await expect.poll(async () => (await rowStatuses(panel)).slice(-3)).toEqual(["skipped", "failed", "done"]);
  expect(await taskTexts(page)).toHaveLength(21);
});
