import { expect, test } from "vitest";
import { inPageSizes } from "../support/script-sizes";

test("the assistant's scripts stay within their budgets, the Markdown parser included", () => {
  const { closed, answered } = inPageSizes();
  expect(closed).toBeLessThanOrEqual(5000);
  expect(answered).toBeLessThanOrEqual(80_000);
});
