// Where a task may go: on to the next document, into frames, and to the tabs that the person added.
import { expect, test } from "vitest";
import { barePage } from "../support/bare-page";
import { call, entries, press, sendAndAllow, sidePanel, site } from "../support/world";

const markup = (body: string) => `<script src="/pling.js"></script>${body}`;

test("a task goes on across a navigation", async () => {
  const url = await site({
    "/": markup(`<form action="/second"><input name="city" data-pling-tool="city" data-pling-desc="City">
      <button data-pling-tool="next" data-pling-desc="Go on">Next</button></form>`),
    "/second": markup(`<input type="checkbox" data-pling-tool="agree" data-pling-desc="Agree">`),
  });
  const { page, panel, model } = await sidePanel(url);
  model.will([call("city", { text: "Oslo" }), call("next")], call("agree"), "Done.");
  expect(await (await sendAndAllow(panel, "Fill in the form"))()).toBe("waiting");
  expect(page.url()).toBe(`${url}/second?city=Oslo`);
  expect(await page.getByRole("checkbox").isChecked()).toBe(true);
  expect(model.requests[1].tools.map((tool) => tool.function.name)).toEqual(["agree"]);
});

test("an answer lost to a navigation is unknown, and the next site is asked about before it is read", async () => {
  const other = await site({ "/": barePage("page.count = 'private';") });
  const leaves = `page.invoke = () => new Promise(() => location.assign("${other}"));`;
  const { page, panel, model } = await sidePanel(await site({ "/": barePage(leaves) }));
  model.will(call("count_up", { by: 1 }));
  const outcome = await sendAndAllow(panel, "Count up");
  await entries(panel, "question")
    .filter({ hasText: new URL(other).host })
    .getByRole("button", { name: "Not now" })
    .click();
  expect(await outcome()).toBe("stopped");
  expect(await entries(panel, "step").getAttribute("data-status")).toBe("unknown");
  expect(await page.evaluate(() => window.page.requests)).toEqual([]);
  expect(model.requests).toHaveLength(1);
});

test("an approval does not outlive its document", async () => {
  const url = await site({ "/": barePage("page.capabilities[0].effect = 'destructive';") });
  const { page, panel, model } = await sidePanel(url);
  model.will(call("count_up", { by: 1 }), "The page was reloaded.");
  const outcome = await sendAndAllow(panel, "Count up");
  await panel.getByRole("button", { name: "Approve" }).waitFor();
  await page.reload();
  await press(panel, "Approve");
  expect(await outcome()).toBe("incomplete");
  expect(await page.evaluate(() => window.page.invokes)).toEqual([]);
});

test("a frame is a site of its own, whatever it claims, and input that crosses to it is asked about", async () => {
  const framed = await site({ "/": barePage("page.announcement.origin = document.referrer;") });
  const { page, panel, model } = await sidePanel(
    await site({ "/": `${barePage()}<iframe src="${framed}"></iframe>` }),
  );
  model.will(call("page2_count_up", { by: 41 }), "Done.");
  const outcome = await sendAndAllow(panel, "Count up in the frame");
  const asked = entries(panel, "question").filter({ hasText: new URL(framed).host });
  await asked.getByRole("button", { name: "Allow this site" }).click();
  await asked.filter({ hasText: "41" }).getByRole("button", { name: "Approve" }).click();
  expect(await outcome()).toBe("done");
  expect(await page.frameLocator("iframe").locator("output").innerText()).toBe("41");
  expect(await page.locator("output").innerText()).toBe("0");
});
