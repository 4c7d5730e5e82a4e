import { expect, test } from "vitest";
import { browserForFile } from "./support";

const { open } = browserForFile();

const FORM = `<input id="note" data-pling-tool="note" data-pling-desc="Note" value="old">
  <button data-pling-tool="save" onclick="saved.push(note.value)">Save</button>
  <button data-pling-tool="send" data-pling-until="p[" onclick="saved.push('sent')">Send</button>`;

function declareFlows() {
  window.saved = [];
  const params = [{ name: "why", optional: true }];
  const flow = (id, ...steps) => pling.action({ id, desc: id, params, steps });
  const [save, fill] = [{ action: "save" }, (text) => ({ action: "note", args: { text } })];
  pling.action({ id: "log", desc: "Log", params, run: (input) => saved.push(input) });
  flow("whole", fill("{{why}}"), save);
  flow("within", fill("Reason: {{why}}"), save);
  flow("passed_on", { action: "log", args: { why: "{{why}}" } });
  flow("misspelt", save, fill("Reason: {{wy}}"));
  flow("rowless", save, { action: "pick@{{why}}" });
}

test("a flow leaves a field alone when its optional param is omitted", async () => {
  const app = await open(FORM, declareFlows);
  for (const flow of ["whole", "within", "passed_on"]) await app.run(flow);
  await app.run("within", { why: "late" });
  await app.run("whole", { why: "" });
  expect(await app.read("saved")).toEqual(["old", "old", {}, "Reason: late", ""]);
});

test("nothing runs of a flow that lacks a value, or of an action whose until is no selector", async () => {
  const app = await open(FORM, declareFlows);
  expect(await app.refusal("misspelt", { why: "late" })).toEqual({
    code: "INVALID_PARAMS",
    message: 'Step 2 needs a value for "wy".',
  });
  expect((await app.refusal("rowless")).code).toBe("INVALID_PARAMS");
  expect(await app.refusal("send")).toEqual({
    code: "ACTION_UNAVAILABLE",
    message: "Its data-pling-until is not a CSS selector.",
  });
  expect(await app.read("saved")).toEqual([]);
});
