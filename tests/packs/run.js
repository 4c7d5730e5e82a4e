// `make test-packs`: whole tasks on real apps, through the extension and each app's shipped pack. See docs/packs.md.
import { randomUUID } from "node:crypto";
import { mkdirSync } from "node:fs";
import { parseArgs } from "node:util";
import { tokensOf } from "../bench/measure";
import { serveModel } from "../support/model";
import { scratchFolder } from "../support/program";
import { startDjango } from "./apps/django";
import { startDokuWiki } from "./apps/dokuwiki";
import { startRedmine } from "./apps/redmine";
import { startRoundup } from "./apps/roundup";
import { startTrac } from "./apps/trac";
import { runDrafted } from "./drafts";
import { judge } from "./judge";
import { peerTokens } from "./peer";
import { takeSeat } from "./seat";
import * as django from "./tasks/django";
import * as dokuwiki from "./tasks/dokuwiki";
import * as redmine from "./tasks/redmine";
import * as roundup from "./tasks/roundup";
import * as trac from "./tasks/trac";

const APPS = {
  "django-admin": { ...django, start: startDjango },
  redmine: { ...redmine, start: startRedmine },
  dokuwiki: { ...dokuwiki, start: startDokuWiki },
};
/** No pack ships for these. They measure the draft, and fail no run. */
const UNSEEN = { trac: { ...trac, start: startTrac }, roundup: { ...roundup, start: startRoundup } };
const flag = { type: "boolean" };
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: "string", default: "" }, steps: flag, "real-model": flag, "no-peer": flag },
});
const isReal = flags["real-model"];

function printSteps(entries) {
  for (const { step, row, job, problem, kind, text } of entries) {
    if (job) console.log(`      ${JSON.stringify(job)}`);
    const said = step
      ? `${step.capability} ${JSON.stringify(step.input ?? {})} ${step.status} ${step.message ?? ""}`
      : (row ?? problem)?.message;
    if (said || kind === "answer") console.log(`      ${said ?? text}`);
  }
}

function report(task, { entries = [], ...result }) {
  console.log(
    `  ${result.faults.length > 0 ? "FAILED" : "passed"}  ${task.name}${result.faults.map((fault) => `\n    ${fault}`).join("")}`,
  );
  if (result.isFalseDone) console.log("    a write was shown as done, and nothing changed");
  if (flags.steps || result.faults.length > 0) printSteps(entries);
  return result;
}

async function runTask(task, { app, seat, model, stateOf }) {
  await seat.page.goto(app.url + task.at);
  const [before, conversation] = [stateOf(app), randomUUID()];
  model.forget();
  model.will(...task.script, "Done.");
  let entries = await seat.ask(seat.page, [task.ask], () => true, undefined, conversation);
  const statuses = entries.flatMap(({ step }) => step?.status ?? []);
  const told = isReal
    ? entries.findLast(({ kind }) => kind === "answer")?.text
    : JSON.stringify(model.requests.at(-1)?.messages.at(-1));
  if (task.csv && entries.at(-1).summary?.outcome === "done")
    entries = await seat.replay(
      { conversation, tabs: [(await seat.listed(seat.page)).tab], entries },
      task.csv,
    );
  const result = judge(task, { before, after: stateOf(app), entries, url: seat.page.url(), told });
  if (!isReal && task.statuses && `${statuses}` !== `${task.statuses}`)
    result.faults.push(`its steps were ${statuses}`);
  report(task, { ...result, entries });
  return { ...result, tokens: model.requests[0] && tokensOf(model.requests[0]).length };
}

async function compareTokens(urls, results, seat) {
  const theirs = await peerTokens(urls, await seat.page.context().cookies());
  const shares = results.map(({ tokens }, index) => tokens / theirs[index]);
  const mean = (counts) =>
    Math.round(counts.reduce((sum, count) => sum + count) / counts.length).toLocaleString("en");
  const worst = Math.max(...shares);
  console.log(
    `  A first request: ${mean(results.map(({ tokens }) => tokens))} tokens on average, and ${mean(theirs)} with Playwright MCP.`,
  );
  console.log(
    `  At worst ours is ${Math.round(100 * worst)}% of theirs; the target is a third${worst > 1 / 3 ? ", and is MISSED" : ""}.`,
  );
}

async function runApp(name, folder) {
  const { start, tasks, stateOf } = APPS[name];
  mkdirSync(`${folder}/app`);
  const [app, model] = [await start(`${folder}/app`), await serveModel()];
  const real = Object.entries(process.env).filter(([variable]) =>
    /^PLINGSIDE_(PROVIDER|BASE_URL|MODEL|API_KEY)$/.test(variable),
  );
  const seat = await takeSeat(folder, isReal ? Object.fromEntries(real) : model.env);
  try {
    console.log(app.version);
    await seat.host("pack/add", { name, site: app.site });
    await app.signIn(seat.page);
    const chosen = tasks.filter((task) => new RegExp(flags.only).test(task.name));
    const results = [];
    for (const task of chosen) {
      const failed = ({ message }) => report(task, { faults: [message] });
      results.push(await runTask(task, { app, seat, model, stateOf }).catch(failed));
    }
    if (!isReal && !flags["no-peer"])
      await compareTokens(
        chosen.map(({ at }) => app.url + at),
        results,
        seat,
      );
    return results;
  } finally {
    await Promise.all([seat.close(), model.close(), app.close()]);
  }
}

async function runUnseen(name, folder) {
  const { start, tasks, stateOf } = UNSEEN[name];
  mkdirSync(`${folder}/app`);
  const [app, seat] = [await start(`${folder}/app`), await takeSeat(folder, {})];
  try {
    console.log(`${app.version}, with the unedited draft`);
    await app.signIn(seat.page);
    await seat.host("permission/allow", { origin: new URL(app.url).origin });
    seat.approve(() => true);
    const [results, pack] = [[], { pages: new Set() }];
    for (const task of tasks.filter((one) => new RegExp(flags.only).test(one.name)))
      results.push(report(task, await runDrafted(task, { app, seat, stateOf, pack })));
    return results;
  } finally {
    await Promise.all([seat.close(), app.close()]);
  }
}

/** Gives whether every task passed. */
async function runAll(apps, run, what) {
  const results = [];
  for (const name of Object.keys(apps).filter(
    (one) => positionals.length === 0 || positionals.includes(one),
  )) {
    const folder = scratchFolder();
    results.push(...(await run(name, folder.path).finally(folder.close)));
  }
  const count = (test) => results.filter(test).length;
  const passed = count(({ faults }) => faults.length === 0);
  if (results.length > 0)
    console.log(
      `${what}: ${passed} of ${results.length} passed. Wrongly shown as done: ${count((one) => one.isFalseDone)}. Doubled: ${count((one) => one.isDoubled)}.`,
    );
  return passed === results.length;
}

process.exitCode = (await runAll(APPS, runApp, "Shipped packs")) ? 0 : 1;
if (!isReal) await runAll(UNSEEN, runUnseen, "Drafts");
