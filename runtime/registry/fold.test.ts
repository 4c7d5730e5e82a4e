import fc from "fast-check";
import { expect, test } from "vitest";
import { fold, generalize, slug } from "./fold.ts";

const SEEDED = { seed: 7, numRuns: 500 };
const id = fc.string({
  unit: fc.constantFrom("a", "b", "7", "@", ":", "_", "漢"),
  minLength: 1,
  maxLength: 8,
});
const separator = fc.constantFrom("@", ":");

test("inside its row, an id folds back to its two parts, whatever other records exist", () => {
  const property = fc.property(id, separator, id, fc.array(id), (capability, between, record, others) => {
    const exists = (one) => one === record || others.includes(one);
    expect(fold(capability + between + record, record, exists)).toEqual({ capability, record });
  });
  fc.assert(property, SEEDED);
});

test("outside a row, the parts join to the id again, and name only a record that exists", () => {
  const property = fc.property(id, fc.array(id), (whole, records) => {
    const { capability, record } = fold(whole, undefined, (one) => records.includes(one));
    if (record === undefined) expect(capability).toBe(whole);
    else expect([`${capability}@${record}`, `${capability}:${record}`]).toContain(whole);
    expect([undefined, ...records]).toContain(record);
  });
  fc.assert(property, SEEDED);
});

test.each([
  ["approve@order:7", undefined, { capability: "approve@order", record: "7" }],
  ["toggle", "7", { capability: "toggle", record: "7" }],
  ["menu:open", "7", { capability: "menu:open", record: "7" }],
  ["toggle@7", "8", { capability: "toggle", record: "7" }],
  ["toggle@9", "8", { capability: "toggle@9" }],
])("%s inside record %s", (whole, enclosing, folded) => {
  expect(fold(whole, enclosing, (record) => record === "7" || record === "8")).toEqual(folded);
});

test.each([
  ["Delete Buy milk", "Buy milk", "Delete {record}", "delete"],
  ["Delete Delete", "Delete", "Delete {record}", "delete"],
  ["Complete a task", "let", "Complete a task", "complete_a_task"],
  ["删除买牛奶", "买牛奶", "删除{record}", "删除"],
])("%s, in the row %s", (description, text, general, derived) => {
  expect([generalize(description, [text]), slug(general)]).toEqual([general, derived]);
});
