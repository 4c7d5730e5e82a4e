import { expect, test } from "vitest";
import { ANSWERS } from "./answers";
import { playAll } from "./play";
import { describeResult, isOffending } from "./report";
import { APPS, scenariosOf } from "./scenarios";

test("what is shown agrees with the ledger, on every app and with every answer", async () => {
  const answers = Object.keys(ANSWERS);
  const sample = scenariosOf({ count: answers.length });
  expect(new Set(sample.map(({ app }) => app))).toEqual(new Set(APPS));
  expect(new Set(sample.map(({ answer }) => answer))).toEqual(new Set(answers));

  const results = await playAll(sample, 2);
  expect(results.filter(isOffending).map(describeResult).join("\n\n")).toBe("");
}, 240_000);
