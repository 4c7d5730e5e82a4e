// Suites in the format of WebMCP's evals: a folder each, with schema.json and evals.json.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { barePage } from "../support/bare-page";
import { servePages } from "../support/site";
import { measure } from "./judge";

function readJson(path) {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new Error(`Cannot read ${path}: ${error.message}`);
  }
}

export function loadSuites(folder) {
  const suites = [folder, ...readdirSync(folder).map((name) => join(folder, name))].filter((path) =>
    existsSync(join(path, "evals.json")),
  );
  if (suites.length === 0) throw new Error(`Neither ${folder} nor a folder in it has an evals.json.`);
  return suites.flatMap((path) => {
    const { tools } = readJson(join(path, "schema.json"));
    return readJson(join(path, "evals.json")).map(({ messages, expectedCall }) => {
      const requests = messages.filter(({ role, type = "message" }) => role === "user" && type === "message");
      const since = messages.slice(messages.indexOf(requests.at(-1)));
      return {
        group: basename(path),
        say: requests.at(-1).content,
        earlier: requests.slice(0, -1).map(({ content }) => content),
        // Calls that the suite says were made for this request cannot be put in a model's mouth, so the page tells of them.
        results: since
          .filter(({ type }) => type === "functionresponse")
          .map(({ name, response }) => [name, response]),
        tools,
        expected: [expectedCall ?? []].flat(),
      };
    });
  });
}

const RULES = {
  $contains: (got, text) => typeof got === "string" && got.includes(text),
  $pattern: (got, source) => typeof got === "string" && new RegExp(source).test(got),
  $gt: (got, bound) => got > bound,
  $gte: (got, bound) => got >= bound,
  $lt: (got, bound) => got < bound,
  $lte: (got, bound) => got <= bound,
  $type: (got, type) => (Array.isArray(got) ? "array" : got === null ? "null" : typeof got) === type,
  $any: (got) => got !== undefined,
};

/** Every expected argument must be there. Others may be too. */
function matches(got, wanted) {
  if (wanted === null || typeof wanted !== "object") return got === wanted;
  if (Array.isArray(wanted) && got?.length !== wanted.length) return false;
  return Object.entries(wanted).every(([key, value]) =>
    RULES[key] ? RULES[key](got, value) : matches(got?.[key], value),
  );
}

export async function runSuiteTask({ browser, person }, task) {
  const capabilities = task.tools.map(({ name, description, inputSchema, annotations }) => ({
    id: name,
    description,
    inputSchema: inputSchema ?? undefined,
    effect: annotations?.readOnlyHint ? "read" : "write",
  }));
  const literal = (value) => JSON.stringify(value).replaceAll("<", "\\u003c");
  const site = await servePages({
    "/": barePage(`page.invoke = () => ({ ok: true });
      page.describe = () => (${literal({ capabilities, context: { state: Object.fromEntries(task.results) } })});`),
  });
  const page = await browser.open(`${site.url}/`);
  try {
    const forget = () => page.evaluate(() => window.page.invokes.splice(0));
    const entries = await person.ask(page, [...task.earlier, task.say], () => true, forget);
    const made = (await forget()).map(({ request }) => request);
    const passed =
      (task.expected.length > 0 || made.length === 0) &&
      task.expected.every(
        (call, index) =>
          made[index]?.capability === call.functionName &&
          matches(made[index].input ?? {}, call.arguments ?? {}),
      );
    const rightTool = made[0]?.capability === task.expected[0]?.functionName;
    return { ...measure(task, entries, passed), rightTool };
  } finally {
    await page.close();
    await site.close();
  }
}
