import { expect, test } from "vitest";
import { inPageSizes } from "../support/script-sizes";

test("the assistant's scripts stay within their budgets", () => {
  const { closed, opened } = inPageSizes();
  expect(closed).toBeLessThanOrEqual(5000);
  expect(opened).toBeLessThanOrEqual(80_000);
});
