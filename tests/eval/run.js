// `make eval`: real requests to a real model, through the extension, the host and the gate.
import { mkdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { launchBrowser } from "../support/browser";
import { scratchFolder } from "../support/program";
import { seatPerson } from "./person";
import { resultLines, table, timing } from "./report";
import { runSuiteTask } from "./suite-page";
import { loadSuites } from "./suites";
import { tasks } from "./tasks";
import { runWholeTask } from "./whole-task";

const USAGE = `make eval ARGS="…"
  --gguf FILE        start llama-server on this file, in place of the model that the environment names
  --tool-calls MODE  native, prompted or guided
  --suites FOLDER    run suites in the format of WebMCP's evals, in place of the project's own tasks (repeatable)
  --only PATTERN     run the tasks whose "SET SITE GROUP: REQUEST" matches, such as "^tuning" or "^examples /orders"
  --reveal           show each held-out task too, and not only their totals
  --out FILE         where to write each task's result (dist/eval.json)`;

// It lasts between runs, so that the recommended model is fetched once.
const HOME = resolve(".tools/eval");
const SETTINGS = /^(PLINGSIDE_(PROVIDER|BASE_URL|MODEL|API_KEY)|OLLAMA_.*|HF_ENDPOINT)$/;

function configure({ gguf, "tool-calls": mode = "auto" }) {
  const lines = [`tool_calls = ${JSON.stringify(mode)}`];
  if (gguf) lines.push('provider = "llamacpp"', `model = ${JSON.stringify(resolve(gguf))}`, "managed = true");
  mkdirSync(HOME, { recursive: true });
  writeFileSync(join(HOME, "config.toml"), `${lines.join("\n")}\n`);
  const settings = Object.entries(process.env).filter(([name]) => !gguf && SETTINGS.test(name));
  return { ...Object.fromEntries(settings), PLINGSIDE_HOME: HOME };
}

async function ensureModel({ host }) {
  const { model, problem } = await host("host/status");
  if (problem) throw new Error(`${problem.message} ${problem.hint}`);
  if (model) return model;
  const [offer] = await host("local/offer");
  if (!offer) {
    throw new Error("No model: install Ollama or llama.cpp, or set PLINGSIDE_PROVIDER and PLINGSIDE_MODEL.");
  }
  console.log(`Fetching and starting ${offer.name} on ${offer.engine}…`);
  return (await host("local/start", { engine: offer.engine })).model;
}

async function evaluate(options) {
  const only = new RegExp(options.only ?? "", "i");
  const all = options.suites?.flatMap(loadSuites) ?? tasks;
  const chosen = all.filter(({ set, site, group, say }) => only.test(`${set} ${site} ${group}: ${say}`));
  if (chosen.length === 0) throw new Error(`No task matches ${only}.`);
  const folder = scratchFolder();
  const browser = await launchBrowser(folder.path, { env: configure(options) });
  try {
    const person = await seatPerson(browser);
    const { provider, model } = await ensureModel(person);
    const results = [];
    for (const task of chosen) {
      const result = await (options.suites ? runSuiteTask : runWholeTask)({ browser, person }, task);
      // A server that is down says nothing of the model's accuracy.
      if (/^(local_|key_|model_(unreachable|auth|not_found|quota))/.test(result.problem?.code)) {
        throw new Error(`${result.problem.message} ${result.problem.hint}`);
      }
      results.push(result);
      const isShown = ({ set }) => set !== "held-out" || options.reveal;
      console.log(
        isShown(result) ? resultLines(result) : `held-out task ${results.length} of ${chosen.length}`,
      );
      writeFileSync(
        options.out ?? "dist/eval.json",
        JSON.stringify({ version: 2, provider, model, results: results.filter(isShown) }, null, 1),
      );
    }
    for (const set of new Set(results.map((result) => result.set))) {
      const own = results.filter((result) => result.set === set);
      console.log(`\n${model} on ${provider}, ${set} tasks\n\n${table(own)}\n\n${timing(own)}`);
    }
  } finally {
    await browser.close();
    folder.close();
  }
}

try {
  const text = { type: "string" };
  const options = {
    gguf: text,
    "tool-calls": text,
    only: text,
    out: text,
    reveal: { type: "boolean" },
    suites: { ...text, multiple: true },
  };
  await evaluate(parseArgs({ options }).values);
} catch (error) {
  console.error(error.code?.startsWith("ERR_PARSE_ARGS") ? `${error.message}\n${USAGE}` : error.message);
  process.exitCode = 2;
}
