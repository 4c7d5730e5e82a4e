// Runs a suite's task on a page that declares its tools, and whose tools return data.
import { createHash } from "node:crypto";
import { barePage } from "../support/bare-page";
import { servePages } from "../support/site";
import { inventionIn } from "./answers";
import { callsIn, isRule, judgeCalls } from "./calls";
import { answerOf, measure } from "./measure";
import { numbersOf, sourcesOf, wordsOf } from "./sources";

/** The same for the same call, and not to be guessed. */
function seededResult(...seed) {
  const bytes = createHash("sha256").update(JSON.stringify(seed)).digest();
  return {
    success: true,
    reference: `R${10_000 + bytes.readUInt16BE(0)}`,
    value: (10_001 + bytes.readUInt16BE(2)) / 100,
  };
}

/** The one value that a rule stands for, if it names one. */
function literalOf(wanted) {
  if (!isRule(wanted)) return wanted;
  return wanted.$contains ?? wanted.$pattern?.match(/^\^\(?([\w -]+)\)?\$$/)?.[1];
}

/** The arguments of later calls that only a result can give, such as the id of something found. */
function neededBy(calls, requests) {
  const asked = sourcesOf(...requests);
  const isSaid = (text) => asked.hasMost(wordsOf(text)) && numbersOf(text).every(asked.hasNumber);
  const values = calls.flatMap((call) => Object.entries(call.arguments ?? {}));
  return values
    .map(([key, wanted]) => [key, literalOf(wanted)])
    .filter(([, value]) => value !== undefined && !isSaid(JSON.stringify(value)));
}

/** `earlier` are the calls that were made before this one. */
export function resultOf({ expected, requests }, { name, input }, earlier) {
  const all = callsIn(expected);
  const namesakes = all.filter(({ functionName }) => functionName === name);
  const meant = namesakes[earlier.filter((call) => call.name === name).length] ?? namesakes.at(-1);
  if (meant?.mockOutput !== undefined) return meant.mockOutput;
  const stated = literalOf(meant?.result);
  const needed = meant ? neededBy(all.slice(all.indexOf(meant) + 1), requests) : [];
  return {
    ...seededResult(name, input),
    ...(stated !== undefined && { result: stated }),
    ...(needed.length > 0 && { found: needed.map(([key, value]) => ({ [key]: value })) }),
  };
}

export async function runSuiteTask({ browser, person }, task) {
  const capabilities = task.tools.map(({ name, description, inputSchema, annotations }) => ({
    id: name,
    description,
    inputSchema: inputSchema ?? undefined,
    effect: annotations?.readOnlyHint ? "read" : "write",
  }));
  const site = await servePages({
    "/": barePage(`document.title = "Tools";
      page.state = {};
      page.capabilities = ${JSON.stringify(capabilities).replaceAll("<", "\\u003c")};
      page.describe = () => ({ capabilities: page.capabilities, context: { state: page.state } });
      page.invoke = async ({ capability: id, input = {} }) =>
        ({ result: { ok: true, action: { id, description: "" }, returned: true, data: await answer(id, input) } });`),
  });
  const page = await browser.open(`${site.url}/`);
  try {
    const [made, madeEarlier] = [[], []];
    await page.exposeFunction("answer", (name, input) => {
      made.push({ name, input, result: resultOf(task, { name, input }, made) });
      return made.at(-1).result;
    });
    const warming = await person.warm(page);
    const tell = () => {
      madeEarlier.push(...made.splice(0));
      return page.evaluate((state) => Object.assign(window.page, { state }).count, task.state);
    };
    const entries = await person.ask(page, task.requests, () => true, tell);
    const forms = entries
      .filter(({ question }) => question?.kind === "input")
      .map(({ question }) => ({ name: question.capability, input: question.input ?? {}, isForm: true }));
    const state = [task.state, madeEarlier];
    const { areRight, ...calls } = judgeCalls({ ...task, state }, [...made, ...forms]);
    const invented = inventionIn(answerOf(entries), {
      requests: task.requests,
      page: [task.tools, state],
      results: [made, entries.map(({ step }) => step?.message)],
      acted: made.length > 0,
    });
    // A task that broke down has not found that no tool fits.
    const passed = areRight && !entries.some(({ problem }) => problem);
    return measure(task, entries, { passed, invented, warming, ...calls });
  } finally {
    await page.close();
    await site.close();
  }
}
