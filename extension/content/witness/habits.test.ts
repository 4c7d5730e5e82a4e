import { afterEach, expect, test, vi } from "vitest";
import { keepsBeat } from "./habits";

const PLACE = "https://app.example/beat";

afterEach(() => vi.restoreAllMocks());

test.each([
  ["an even beat", [800, 900], [1005], true],
  ["one that is even only later", [900], [1010, 1120], true],
  ["a request off the beat", [800, 900], [1060], false],
  ["a beat that began with the action", [], [1000, 1100, 1200], false],
])("%s", (_, earlier, times, isHabit) => {
  const entries = earlier.map((startTime) => ({ name: `${PLACE}?at=${startTime}`, startTime }));
  vi.spyOn(performance, "getEntriesByType").mockReturnValue(entries as never);
  expect(keepsBeat(PLACE, times, 1000)).toBe(isHabit);
});
