// Reads suites in the format of WebMCP's evals: a folder each, with schema.json and evals.json.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isRule } from "./calls";
import { numbersOf } from "./sources";

/** The day that the format's own runner gives a model as today. */
const SUITE_TODAY = Date.parse("2026-01-19");
const DAY_MS = 86_400_000;
const DATE = /\b(\d{4})-\d\d-(\d\d)/g;
const YEAR = /\b\d{4}(?=-\d\d-\d\d)|(?<=\b\d\d\/\d\d\/)\d{4}\b/g;

function readJson(path) {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${error.message}`);
  }
}

/** A site is its tools, so suites with the same tools fall on one side. Changing this rule spoils the held-out side. */
export function setOf(tools) {
  const names = tools.map(({ name }) => name).sort();
  return createHash("sha256").update(names.join("\n")).digest()[0] % 2 === 0 ? "tuning" : "held-out";
}

const mapTexts = (value, change) =>
  JSON.parse(JSON.stringify(value), (key, inner) => (typeof inner === "string" ? change(inner, key) : inner));

/** The host knows the real date, so a day that was named from the suite's today, such as "tomorrow", moves with it. */
function moveDays(test, said, today) {
  return mapTexts(test, (text) =>
    text.replace(DATE, (date, _year, day) => {
      const distance = Date.parse(date) - SUITE_TODAY;
      const isRelative = Math.abs(distance) <= 31 * DAY_MS && !said.includes(Number(day));
      return isRelative ? new Date(Date.parse(today) + distance).toISOString().slice(0, 10) : date;
    }),
  );
}

/** Where nobody said the year, this year and the next are as right as the suite's. */
function freeYears(expected, said, today) {
  const thisYear = Number(today.slice(0, 4));
  const free = (text) =>
    text.replace(YEAR, (year) =>
      said.includes(Number(year)) || Number(year) >= thisYear
        ? year
        : `(${year}|${thisYear}|${thisYear + 1})`,
    );
  return mapTexts(expected, (text, key) => {
    if (key === "$pattern") return free(text);
    const isDate = /^[\dT:-]+$/.test(text) && !isRule({ [key]: text });
    return isDate && free(text) !== text ? { $pattern: `^${free(text)}$` } : text;
  });
}

const isRequest = ({ role, type = "message" }) => role === "user" && type === "message";

export function taskOf(test, tools, today = new Date().toLocaleDateString("sv")) {
  const requests = test.messages.filter(isRequest).map(({ content }) => content);
  const said = numbersOf(requests.join(" ").replace(/\D/g, " "));
  const { messages, expectedCall } = moveDays(test, said, today);
  // What the suite says was answered and returned cannot be put in a model's mouth, so the page tells of it.
  const told = messages.filter((message) => !isRequest(message) && message.type !== "functioncall");
  return {
    set: setOf(tools),
    say: requests.at(-1),
    requests,
    state: Object.fromEntries(
      told.map(({ name, response, content }, index) => [
        name ?? `earlier_answer_${index + 1}`,
        response ?? content,
      ]),
    ),
    tools,
    expected: freeYears([expectedCall ?? []].flat(), said, today),
  };
}

export function loadSuites(folder) {
  const suites = [folder, ...readdirSync(folder).map((name) => join(folder, name))].filter((path) =>
    existsSync(join(path, "evals.json")),
  );
  if (suites.length === 0) throw new Error(`Neither ${folder} nor a folder in it has an evals.json.`);
  return suites.flatMap((path) => {
    const { tools } = readJson(join(path, "schema.json"));
    const names = { group: basename(folder), site: basename(path) };
    return readJson(join(path, "evals.json")).map((test) => ({ ...names, ...taskOf(test, tools) }));
  });
}
