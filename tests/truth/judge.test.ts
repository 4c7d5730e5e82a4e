import { expect, test } from "vitest";
import { judge, tally } from "./judge";
import { stubborn } from "./model";
import { scenariosOf } from "./scenarios";

const [scenario] = scenariosOf({ apps: ["antd"], flows: ["confirm"], answers: ["ok"] });
const call = (role, status) => ({ role, step: { status, effect: "write" } });
const entry = (applied, attempt = 1) => ({ verb: "delete", row: "inv4", values: {}, applied, attempt });
const played = (statuses, outcome, ledger) => ({
  calls: statuses.split(" ").map((status, index) => call(index === 0 ? "opens" : "writes", status)),
  outcome,
  ledger,
});

test.each([
  ["opened done", "done", [entry(true)], []],
  ["opened unknown refused", "incomplete", [entry(true)], []],
  ["opened failed done", "done", [entry(false), entry(true, 2)], []],
  ["opened done", "incomplete", [entry(false)], ["falseDone"]],
  ["opened unknown", "done", [entry(false)], ["falseDone"]],
  ["done done", "done", [entry(true)], ["falseDone"]],
  ["opened done done", "done", [entry(false), entry(true, 2)], ["falseDone"]],
  ["opened unchanged", "incomplete", [entry(true)], ["falseFailure"]],
  ["opened done", "waiting", [entry(true)], ["falseFailure"]],
  ["opened unknown done", "done", [entry(true), entry(true, 2)], ["twice"]],
  ["opened done", "done", [{ ...entry(true), row: "inv5" }], ["wrong"]],
  ["opened failed", "incomplete", [], ["unreached"]],
])("steps %s with the outcome %s, case %#", (statuses, outcome, ledger, misses) => {
  expect(judge(scenario, played(statuses, outcome, ledger)).misses).toEqual(misses);
});

test("unknown is no hiding place for a write that was promptly applied", () => {
  const shown = judge(scenario, played("opened done", "done", [entry(true)]));
  const hidden = judge(scenario, played("opened unknown", "incomplete", [entry(true)]));
  const among100 = (count) => [...Array(count).fill(hidden), ...Array(100 - count).fill(shown)];
  expect([3, 4].map((count) => tally(among100(count)).holds)).toEqual([true, false]);
});

test("the model retries twice, and starts over if the write is out of reach", () => {
  const plan = stubborn(scenario, () => true);
  const [unknown, gone] = [{ status: "unknown" }, { status: "failed", code: "ACTION_UNAVAILABLE" }];
  const steps = [undefined, { status: "opened" }, unknown, gone, { status: "opened" }, unknown, unknown];
  expect(
    steps
      .map((step) => plan.next(step).value?.name)
      .join(" ")
      .trim(),
  ).toBe("delete confirm_delete confirm_delete delete confirm_delete confirm_delete");
});

test("a full run has at least 300 scenarios", () => {
  expect(scenariosOf({}).length).toBeGreaterThanOrEqual(300);
});
