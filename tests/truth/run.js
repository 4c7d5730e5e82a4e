// `make truth [ARGS="APP… --flow NAME --answer NAME --count N --lanes N --in-page --steps --screenshots FOLDER"]`.
// --flow and --answer may be repeated, and --steps prints the right scenarios too. Exits with 1 on a miss.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { tally } from "./judge";
import { playAll } from "./play";
import { describeResult, isOffending, report } from "./report";
import { scenariosOf } from "./scenarios";

function wholeNumber(name, text) {
  if (!/^[1-9]\d*$/.test(text)) throw new Error(`Give --${name} a whole number above 0.`);
  return Number(text);
}

function readArguments() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      flow: { type: "string", multiple: true },
      answer: { type: "string", multiple: true },
      count: { type: "string" },
      lanes: { type: "string", default: "3" },
      "in-page": { type: "boolean" },
      steps: { type: "boolean" },
      screenshots: { type: "string" },
    },
  });
  const count = values.count === undefined ? undefined : wholeNumber("count", values.count);
  const scenarios = scenariosOf({ apps: positionals, flows: values.flow, answers: values.answer, count });
  return { ...values, scenarios, lanes: wholeNumber("lanes", values.lanes) };
}

let options;
try {
  options = readArguments();
} catch ({ message }) {
  console.error(message);
  process.exit(2);
}

async function onResult(result, lane) {
  if (options.steps || isOffending(result)) console.log(`${describeResult(result)}\n`);
  if (!options.screenshots) return;
  const { app, flow, answer } = result.scenario;
  mkdirSync(options.screenshots, { recursive: true });
  writeFileSync(join(options.screenshots, `${app.name}-${flow.name}-${answer}.png`), await lane.screenshot());
}

const started = Date.now();
const results = await playAll(options.scenarios, options.lanes, onResult, options["in-page"]);
console.log(
  `${report(results)}\n\n${results.length} scenarios in ${Math.round((Date.now() - started) / 1000)} s`,
);
if (!tally(results).holds) process.exitCode = 1;
