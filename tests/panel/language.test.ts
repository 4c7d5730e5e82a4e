import { expect, test } from "vitest";
import { call, entries, press, sidePanel } from "../support/world";
import { composer, expectAccessible, focused, reads } from "./support";

test("the panel follows the browser's language, translates problems, and takes another choice", async () => {
  const { panel, model } = await sidePanel(undefined, { language: "zh-CN" });
  await reads(panel.getByRole("main"), "想让这个页面做什么？");
  expect(await panel.locator("html").getAttribute("lang")).toBe("zh-CN");

  model.will(call("remove", { record: "t1" }));
  await composer(panel).fill("删除买牛奶");
  await composer(panel).press("Enter");
  await press(panel, "允许此网站");
  await press(panel, "批准");
  await reads(entries(panel, "step"), "已移除“Buy milk”");
  await reads(entries(panel, "problem"), /拒绝了请求.*The script has run out.*请检查模型设置/s);
  await expectAccessible(panel);

  await press(panel, "设置");
  await expect.poll(() => focused(panel)).toBe("设置");
  await panel.getByLabel("语言").selectOption("English");
  await reads(panel.getByRole("heading", { level: 1 }), "Settings");
  await panel.reload();
  await reads(entries(panel, "step"), "Removed “Buy milk”");
  expect(await panel.locator("html").getAttribute("lang")).toBe("en");

  // The shortcut is the browser's own binding to the toolbar icon, which opens the panel.
  await press(panel, "Settings");
  await reads(panel.locator("kbd"), /L$/);
  await expectAccessible(panel);
  const ground = () => panel.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await ground();
  await panel.emulateMedia({ colorScheme: "dark" });
  expect(await ground()).not.toBe(light);
  expect(await panel.evaluate(() => innerWidth)).toBe(360);
});
