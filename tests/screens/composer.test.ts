import { expect, test } from "vitest";
import { button, expectAccessible, reads } from "../panel/support";
import { entries, press } from "../support/world";
import { never, pageIn, screensForFile, summary } from "./support";

const open = screensForFile();

test("in a shadow root, the assistant has its own styles and focus, and lets go of its client when it is removed", async () => {
  const { panel, composer, reopen, emit, called } = await open();
  await expect.poll(() => composer.evaluate((box) => box.matches(":focus"))).toBe(true);
  expect(await button(panel, "Send").isVisible()).toBe(true);
  await expectAccessible(panel);
  await composer.fill("Not sent yet");
  await press(panel, "Settings");
  await expect.poll(() => panel.locator("h1:focus").count()).toBe(1);
  expect(await button(panel, /^Inspector/).count()).toBe(0);
  await panel.keyboard.press("Escape");
  await composer.waitFor();

  await reopen();
  expect(await composer.inputValue()).toBe("Not sent yet");
  await expect.poll(() => called("sharing/get").length).toBe(2);
  const before = called("policy/get").length;
  await emit("policy/changed", { off: {}, sources: [], provider: "other" });
  await expect.poll(() => called("policy/get").length).toBe(before + 1);
});

test("a double click on Send stops nothing, and one on Stop sends nothing", async () => {
  const { panel, composer, called, show } = await open();
  async function doubleClick(name: string, between: () => Promise<unknown>) {
    await button(panel, name).hover();
    for (const clickCount of [1, 2]) {
      await panel.mouse.down({ clickCount });
      await panel.mouse.up({ clickCount });
      if (clickCount === 1) await between();
    }
  }
  await composer.fill("Ship it");
  await doubleClick("Send", () => entries(panel, "request").waitFor());
  await composer.fill("And the next");
  await doubleClick("Stop", () => show(summary("stopped")).then(() => button(panel, "Send").waitFor()));
  expect([called("task/run").length, called("task/stop").length, await composer.inputValue()]).toEqual([
    1,
    1,
    "And the next",
  ]);
});

test("a paste past the limit is refused before it is made, and what was typed stays", async () => {
  const { panel, composer, called } = await open();
  await panel.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await composer.fill("Add these: ");
  await panel.evaluate(() => navigator.clipboard.writeText("word ".repeat(1_000_000)));
  await composer.press("ControlOrMeta+v");
  await reads(panel.getByRole("alert"), "at most 20,000 characters");
  expect([await composer.inputValue(), called("task/run")]).toEqual(["Add these: ", []]);
});

test.each([
  ["/add buy milk", "Text", "buy milk"],
  ["/add a stamp", "Text", "a stamp"],
  ["/task Buy  Milk", "Text", "Buy  Milk"],
  ["/refund 1042", "Search records", "1042"],
])("%s opens the action with the rest as its %s", async (command, label, value) => {
  const { panel, composer } = await open();
  await composer.fill(command);
  await panel.getByRole("option").first().waitFor();
  await composer.press("Enter");
  expect(await panel.getByLabel(label).inputValue()).toBe(value);
});

test("Run with no record chosen says so, whether or not any is listed", async () => {
  const { panel, composer, called } = await open();
  await composer.fill("/refund 9999");
  await panel.getByRole("option").click();
  await panel.getByText("No record matches.").waitFor();
  await press(panel, "Run");
  await reads(panel.getByRole("alert"), "Choose a record first.");
  await panel.getByRole("searchbox").fill("");
  await panel.getByRole("radio", { name: "Order 1042" }).check();
  await panel.getByRole("alert").waitFor({ state: "detached" });
  await press(panel, "Run");
  await expect.poll(() => called("action/run")).toMatchObject([{ input: { record: "o2" } }]);
});

test("a form follows a reload with what was typed, and does not run on another page", async () => {
  const { panel, composer, browse, called } = await open();
  await composer.fill("/add milk");
  await panel.getByRole("option").first().click();
  await browse([pageIn(1, { key: "elsewhere", url: "https://shop.example/other" })]);
  await panel.getByText("The tab shows another page now").waitFor();
  expect(await button(panel, "Run").isDisabled()).toBe(true);
  await browse([pageIn(1, { key: "reloaded" })]);
  await press(panel, "Run");
  await expect
    .poll(() => called("action/run"))
    .toMatchObject([{ page: "reloaded", input: { text: "milk" } }]);
});

test("that a tab has no actions is not said of the next", async () => {
  const { panel, composer, browse } = await open();
  await browse([pageIn(1)], 2, [1, 2]);
  await composer.fill("Hello");
  await composer.press("Enter");
  await reads(panel.getByRole("alert"), "This tab has no actions");
  await browse([pageIn(1)], 1, [1, 2]);
  await panel.getByRole("alert").waitFor({ state: "detached" });
});

test("a test of the connection that hangs can be cancelled, and does not hold up Save", async () => {
  const { panel, called, answers } = await open({ answers: { "model/test": never } });
  answers["model/save"] = answers["host/status"];
  await press(panel, "Settings");
  await button(panel, /^Model/).click();
  await press(panel, "Test connection");
  await press(panel, "Cancel test");
  await press(panel, "Test connection");
  await press(panel, "Save");
  await panel.getByText("What should this page do?").waitFor();
  expect(["model/test", "model/cancelTest", "model/save"].map((name) => called(name).length)).toEqual([
    2, 2, 1,
  ]);
});
