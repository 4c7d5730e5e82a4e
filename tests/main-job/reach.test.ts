// Where a task may go: on to the next document, and into frames.
import { expect, test } from "vitest";
import { barePage } from "../support/bare-page";
import { rigForFile } from "../support/rig";
import { call, site } from "../support/world";

const rig = rigForFile();

const markup = (body: string) => `<script src="/pling.js"></script>${body}`;

test("a task goes on across a navigation", async () => {
  const url = await site({
    "/": markup(`<form action="/second"><input name="city" data-pling-tool="city" data-pling-desc="City">
      <button data-pling-tool="next" data-pling-desc="Go on">Next</button></form>`),
    "/second": markup(`<input type="checkbox" data-pling-tool="agree" data-pling-desc="Agree">`),
  });
  const page = await rig.open(`${url}/`);
  rig.will([call("city", { text: "Oslo" }), call("next")], call("agree"), "Done.");
  expect((await rig.run(page)).outcome).toBe("waiting");
  expect(page.url()).toBe(`${url}/second?city=Oslo`);
  expect(await page.evaluate("document.querySelector('input').checked")).toBe(true);
  expect(rig.model.requests[1].tools.map((tool) => tool.function.name)).toEqual(["agree"]);
});

test("an approval does not outlive its document", async () => {
  const page = await rig.open(
    `${await site({ "/": barePage("page.capabilities[0].effect = 'destructive';") })}/`,
  );
  rig.will(call("count_up", { by: 1 }), "The page was reloaded.");
  const { outcome, questions } = await rig.run(page, () => page.reload().then(() => true));
  expect([outcome, questions[0].answer]).toEqual(["incomplete", "yes"]);
  expect(await page.evaluate("page.invokes")).toEqual([]);
});

test("a frame is a site of its own, whatever it claims, and input that crosses to it is asked about", async () => {
  const framed = await site({ "/": barePage("page.announcement.origin = document.referrer;") });
  const page = await rig.open(`${await site({ "/": `${barePage()}<iframe src="${framed}"></iframe>` })}/`);
  await expect.poll(() => rig.person.host("page/list")).toHaveLength(2);
  rig.will(call("page2_count_up", { by: 41 }), "Done.");
  const { outcome, questions, sites } = await rig.run(page, () => true);
  expect([outcome, sites]).toEqual(["done", [new URL(page.url()).origin, framed]]);
  expect(questions).toMatchObject([{ origin: framed, input: { by: 41 } }]);
  expect(await Promise.all(page.frames().map((frame) => frame.evaluate("page.count")))).toEqual([0, 41]);
});
