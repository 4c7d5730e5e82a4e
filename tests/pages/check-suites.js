// `make check-webmcp SUITES=FOLDER`: registers each tool set in the format of WebMCP's evals with the browser, and
// sends its expected calls through the host and the gate. A script makes the calls, so this says nothing of accuracy.
import { isDeepStrictEqual } from "node:util";
import { callsIn } from "../eval/calls";
import { seatPerson } from "../eval/person";
import { loadSuites } from "../eval/suites";
import { launchBrowser } from "../support/browser";
import { call, serveModel } from "../support/model";
import { scratchFolder } from "../support/program";
import { servePages } from "../support/site";

/** An expected value may be a rule, which stands for any value that meets it. */
function example(key, value) {
  if (typeof value?.$contains === "string") return value.$contains;
  if (key.startsWith("$")) throw new Error(`No example can be made for the rule ${key}.`);
  return value;
}

async function register(tools) {
  window.received = [];
  for (const { name, description, inputSchema, annotations } of tools) {
    const execute = (input) => window.received.push({ name, input });
    await document.modelContext.registerTool({
      name,
      description,
      inputSchema: inputSchema ?? undefined,
      annotations,
      execute,
    });
  }
}

/** Gives what is wrong with one case, or nothing. */
async function check({ tools, expected, say }, page, person, model) {
  const calls = callsIn(expected).map((one) =>
    call(one.functionName, JSON.parse(JSON.stringify(one.arguments ?? {}, example))),
  );
  await page.evaluate(register, tools);
  const legal = calls.map(({ name, input }) => call(name.replace(/[^\w-]/g, "_"), input));
  model.will(...(calls.length > 0 ? [legal] : []), "Done.");
  const entries = await person.ask(page, [say], () => true);
  const offered = model.requests.at(-1)?.tools?.length;
  if (offered !== tools.length) return `${offered} of ${tools.length} tools reached the model.`;
  if (isDeepStrictEqual(await page.evaluate("received"), calls)) return undefined;
  return entries.find(({ step }) => step?.code)?.step.message ?? "The page received other calls.";
}

async function checkAll(cases) {
  const [folder, model, site] = [
    scratchFolder(),
    await serveModel(),
    await servePages({ "/": "<title>Tools</title>" }),
  ];
  const browser = await launchBrowser(folder.path, { env: model.env, args: ["--enable-features=WebMCP"] });
  try {
    const person = await seatPerson(browser);
    for (const [index, one] of cases.entries()) {
      const page = await browser.open(`${site.url}/?${index}`);
      one.fault = await check(one, page, person, model);
      await page.close();
    }
  } finally {
    await Promise.all([browser.close(), model.close(), site.close()]);
    folder.close();
  }
}

try {
  if (!process.argv[2]) throw new Error("Name the folder: make check-webmcp SUITES=FOLDER");
  const cases = loadSuites(process.argv[2]);
  await checkAll(cases);
  for (const site of new Set(cases.map((one) => one.site))) {
    const own = cases.filter((one) => one.site === site);
    const [passed, calls] = [
      own.filter(({ fault }) => !fault),
      own.flatMap(({ expected }) => callsIn(expected)),
    ];
    console.log(
      `${site}: ${own[0].tools.length} tools, ${calls.length} calls, ${passed.length} of ${own.length} cases pass`,
    );
    for (const { say, fault } of own)
      if (fault) console.log(`  ${JSON.stringify(say)}: ${JSON.stringify(fault)}`);
  }
  process.exitCode = cases.some(({ fault }) => fault) ? 1 : 0;
} catch (error) {
  console.error(error.message);
  process.exitCode = 2;
}
