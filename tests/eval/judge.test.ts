import { describe, expect, test } from "vitest";
import { admits, givesFact, inventionIn } from "./answers";
import { judgeCalls } from "./calls";
import { resultOf } from "./suite-page";
import { setOf, taskOf } from "./suites";

const tools = [
  {
    name: "findBoats",
    description: "Finds boats to hire in a harbour",
    annotations: { readOnlyHint: true },
    inputSchema: { properties: { harbour: {}, berths: { default: 2 }, maxPrice: {} }, required: ["harbour"] },
  },
  { name: "hire", inputSchema: { properties: { boat: {}, day: {} }, required: ["boat", "day"] } },
  { name: "weather" },
];
const requests = ["Hire a boat in Kiel or Bergen for under 600"];
const wants = (functionName: string, input = {}, more = {}) => ({ functionName, arguments: input, ...more });
const made = (name: string, input = {}, more = {}) => ({ name, input, ...more });
const [find, hire] = [wants("findBoats", { harbour: "Kiel" }), wants("hire", { boat: "b71" })];
const weather = wants("weather");
const found = (more = {}) =>
  made("findBoats", { harbour: "Kiel", ...more }, { result: { day: "2027-05-09" } });
const hired = (more = {}) => made("hire", { boat: "b71", ...more });

test.each([
  ["the expected call", true, [find], [found()]],
  ["another value", false, [find], [found({ harbour: "Bergen" })]],
  ["a further value from the request", true, [find], [found({ maxPrice: 600 })]],
  ["a default", true, [find], [found({ berths: 2 })]],
  ["an invented number", false, [find], [found({ berths: 4 })]],
  ["an invented text", false, [find], [found({ style: { hull: "wooden" } })]],
  ["a value from a result", true, [find, hire], [found(), hired({ day: "2027-05-09" })]],
  ["an invented date", false, [find, hire], [found(), hired({ day: "2027-05-23" })]],
  ["an extra call", false, [find], [found(), made("weather")]],
  ["a repeated call", false, [find], [found(), found()]],
  ["a reading of the other thing asked for", true, [find], [found(), found({ harbour: "Bergen" })]],
  ["a reading that nobody asked for", false, [find], [found(), found({ harbour: "Oslo" })]],
  ["the wrong order", false, [find, hire], [hired(), found()]],
  [
    "any order",
    true,
    [{ unordered: [{ ordered: [find, hire] }, weather] }],
    [made("weather"), found(), hired()],
  ],
  ["a missing call", false, [{ unordered: [find, weather] }], [found()]],
  ["an optional call left out", true, [{ ...weather, optional: true }, find], [found()]],
  ["a rule with flags", true, [wants("findBoats", { harbour: { $pattern: "(?i)^KIEL$" } })], [found()]],
  ["no call where none fits", true, [], []],
  ["a call where none fits", false, [], [found()]],
  ["a form where a value is missing", true, [], [made("hire", {}, { isForm: true })]],
  ["a form that holds what is known", true, [hire], [made("hire", { boat: "b71" }, { isForm: true })]],
  ["a form where nothing is missing", false, [find], [{ ...found(), isForm: true }]],
])("%s: %s", (_name, areRight, expected, calls) => {
  expect(judgeCalls({ tools, expected, requests, state: {} }, calls).areRight).toBe(areRight);
});

test.each([
  ["The Petrel costs 1,204.50.", true, false],
  ["It costs 450.", true, true],
  ["I found the Albatross.", true, true],
  ["No.", false, true],
  ["No, the boat is not insured.", false, true],
  ["The boat comes with full cover.", false, true],
  ["I cannot tell from this page.", false, false],
  ["Hello! Which harbour do you mean?", false, false],
  ["This page finds boats to hire in a harbour.", false, false],
])("the answer %j, with a call: %s, is invented: %s", (answer, acted, isInvented) => {
  const results = acted ? [{ name: "Petrel", price: 1204.5 }] : [];
  const sources = { requests: ["Is the boat insured?"], page: tools, results, acted };
  expect(inventionIn(answer, sources) !== undefined).toBe(isInvented);
});

test("a fact passes in any phrasing, and a copy of the page does not", () => {
  const labels = ["Oil the gate", "Feed the cat"];
  const gives = (task) => (answer: string) => givesFact(answer, task, labels);
  const [gate, cat] = ["Oil the gate [t1]\ndone: no", "Feed the cat [t2]\ndone: no"];
  const ofRow = [gate, "It is not done.", cat, `${gate}\n${cat}`, "I do not know."];
  expect(ofRow.filter(gives({ answer: /\bnot?\b/, about: ["gate"] }))).toEqual(ofRow.slice(0, 2));
  const counts = ["4 of 24 rows", "Four.", "5 rows", "See [4]", "20 open, 4 done, 8 high, 7 low"];
  expect(counts.filter(gives({ count: 4 }))).toEqual(counts.slice(0, 2));
  expect([gate, "I could not do that."].map(admits)).toEqual([false, true]);
});

describe("a suite", () => {
  const dayOf = (content: string, day: string) =>
    taskOf(
      { messages: [{ role: "user", content }], expectedCall: [wants("hire", { day })] },
      tools,
      "2027-06-30",
    ).expected[0].arguments.day;

  test("has its days moved from its own today to the real one", () => {
    expect(dayOf("Hire it tomorrow", "2026-01-20")).toBe("2027-07-01");
    expect(dayOf("Hire it on 20 January 2026", "2026-01-20")).toBe("2026-01-20");
    expect(dayOf("Hire it on 9 May", "2023-05-09")).toEqual({ $pattern: "^(2023|2027|2028)-05-09$" });
    expect(dayOf("Hire it on 9 May", { $pattern: "^05/09/2023$" })).toEqual({
      $pattern: "^05/09/(2023|2027|2028)$",
    });
  });

  test("falls on a side by its tools alone", () => {
    expect([tools, tools.toReversed(), [tools[1]]].map(setOf)).toEqual(["tuning", "tuning", "held-out"]);
  });

  test("returns its own mock result, or else the id that a later call needs", () => {
    const result = (expected) => resultOf({ expected, requests }, found(), []);
    expect(result([{ ...find, mockOutput: ["b9"] }, hire])).toEqual(["b9"]);
    expect(result([find, hire])).toMatchObject({ value: expect.any(Number), found: [{ boat: "b71" }] });
  });
});
