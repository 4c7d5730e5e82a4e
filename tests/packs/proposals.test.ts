import { expect, test } from "vitest";
import { adopt, isNeeded, propose, rulesOf, tick, widened } from "../../assistant/packs/proposals";

const list = () =>
  propose({
    select: "tr",
    record: { from: ".code" },
    label: { from: ".name" },
    declare: [
      { select: ".code", field: "code" },
      { select: ".name", field: "name" },
      { select: "a", tool: "open" },
    ],
  });

test("a field that is not ticked does not come through as the label, and the id's field cannot be unticked", () => {
  const rows = list();
  const [code, name, open] = rows.inner;
  tick([rows, open], true);
  expect([isNeeded([rows, code]), isNeeded([rows, name])]).toEqual([true, false]);
  expect(rulesOf([rows])).toEqual([
    { select: "tr", record: { from: ".code" }, declare: [code.rule, open.rule] },
  ]);
  tick([rows, name], true);
  expect(rulesOf([rows])[0].label).toEqual({ from: ".name" });
});

test("teaching keeps each saved rule, and no rule comes to hold on further pages", () => {
  const declare = [
    { select: "p", state: "a" },
    { select: "p", state: "b" },
    { select: "p", sensitive: "hidden" },
  ];
  const proposals = [];
  adopt(proposals, declare);
  expect(rulesOf(proposals)).toEqual(declare.toReversed());
  const pack = { format: "", name: "", match: ["https://a.example/app/*"], declare };
  expect(widened(pack, "https://a.example/*").declare[0].match).toEqual(pack.match);
});
