import { expect, test } from "vitest";
import { call, forThisTest, press, send, sendAndAllow, sidePanel, site } from "../support/world";
import { driveFaults } from "./faults";
import { openRig } from "./rig";

test("each fault once, with no write doubled, misplaced, unlogged or wrongly shown as done", async () => {
  const rig = forThisTest(await openRig());
  await driveFaults(rig, { seed: 1, writes: 20, lanes: 3, longestTask: 3 });
  expect(Object.values(await rig.violations()).flat()).toEqual([]);
}, 120_000);

test("a write that the person cuts off is unknown and is not tried again, but the page's own way out is done", async () => {
  const url = await site({
    "/": `<script src="/pling.js"></script>
      <button data-pling-tool="save" onclick="sessionStorage.saves += '.'; fetch('/never')">Save</button>
      <a data-pling-tool="next" href="/?next">Next</a> <a href="/?other">Other</a>
      <button data-pling-tool="back" onclick="history.back(); fetch('/never')">Back</button>
      <script>sessionStorage.saves ??= ""; pling.configure({ settleTimeout: 20000 })</script>`,
    "/never": () => {},
  });
  const { page, panel, model } = await sidePanel(`${url}/`);
  model.will(call("next"), call("back"), "There and back.");
  expect(await (await sendAndAllow(panel, "Go on, and go back"))()).toBe("done");

  for (const [before, leave] of [() => page.reload(), () => page.getByText("Other").click()].entries()) {
    model.will(call("save"), call("save"), "Saved.");
    const outcome = await send(panel, "Save");
    if (before > 0) await press(panel, "Approve");
    await page.waitForFunction((before) => sessionStorage.saves.length > before, before);
    await leave();
    await press(panel, "Refuse");
    expect(await outcome()).toBe("incomplete");
    expect(model.results().slice(-2).join()).toMatch(/^Unknown.*,Refused/s);
  }
  expect(await page.evaluate("sessionStorage.saves")).toBe("..");
});
