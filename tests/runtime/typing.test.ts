// The person is at the keyboard, in the page, while an agent works there.
import { expect, test } from "vitest";
import { browserForFile } from "./support";

const { open } = browserForFile();

const desk = () =>
  open(
    `<input id="own" aria-label="Letter"> <input id="other" aria-label="Other">
    <button data-pling-tool="ship" onclick="presses.push('ship')">Ship</button>
    <div role="button" tabindex="0" data-pling-tool="pack" onclick="presses.push('pack')" onkeydown="this.click()">Pack</div>
    <button data-pling-tool="ask" onclick="box.showModal()">Ask</button>
    <dialog id="box"><button onclick="presses.push('yes')">Yes</button></dialog>
    <div id="editor" contenteditable data-pling-tool="note" aria-label="Note"></div>`,
    () => (window.presses = []),
  );

test("their keys go on into their own field, and press no control again", async () => {
  const { page, run, read } = await desk();
  await page.locator("#own").click();
  for (const [tool, words] of [
    ["ship", " a b"],
    ["pack", " c\n"],
  ]) {
    await run(tool);
    await page.keyboard.type(words);
  }
  await run("ship");
  await run("note", { text: "Noted" });
  await page.keyboard.type(" d");
  expect(await read("[own.value, editor.innerText, presses]")).toEqual([
    " a b c d",
    "Noted",
    ["ship", "pack", "ship"],
  ]);
});

test("a space presses nothing if they had no field, or a dialog now keeps them from it", async () => {
  const { page, run, read } = await desk();
  await run("ship");
  await page.keyboard.type("  ");
  await page.locator("#own").click();
  await run("ask");
  await page.keyboard.type("  ");
  expect(await read("presses")).toEqual(["ship"]);
  await page.keyboard.press("Escape");
  await run("ask");
  await page.getByRole("button", { name: "Yes" }).click();
  await page.keyboard.press("Space");
  expect(await read("presses")).toEqual(["ship", "yes", "yes"]);
});

test("a focus that has moved since is left where it is", async () => {
  const { page, run, read } = await desk();
  await page.locator("#own").click();
  await run("ship");
  await read("other.focus()");
  await page.keyboard.type("a");
  expect(await read("[own.value, other.value]")).toEqual(["", "a"]);
});

test("an editor's text does not follow their keys into their field", async () => {
  const { page, run, read } = await desk();
  await page.locator("#own").click();
  let isRunning = true;
  const running = run("note", { text: "Noted" }).finally(() => (isRunning = false));
  while (isRunning) await page.keyboard.press("x");
  await running;
  expect(await read("[own.value, editor.innerText]")).toEqual([expect.stringMatching(/^x+$/), "Noted"]);
});
