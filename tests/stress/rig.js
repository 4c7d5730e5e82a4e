// What every scenario shares: the sites, the model, and the verdict on what they saw.
import { execFile } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { launchBareBrowser, until } from "../support/bare-browser";
import { barePerson } from "../support/bare-person";
import { environment, PROGRAM, scratchFolder } from "../support/program";
import { BATCH_ROWS, ROWS, serveLedger, stampOf } from "./ledger";
import { serveWriter } from "./model";

/** Longer than any wait of the host's that needs no person. */
const HANG_MS = 60_000;

/** Whole numbers below a bound, the same for the same seed. */
export function seeded(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

/** `database` holds the variables that choose one. */
export async function openRig(givenHome, database = {}) {
  const [folder, ledger, model] = [scratchFolder(), await serveLedger(), await serveWriter()];
  const home = givenHome ?? join(folder.path, "home");
  mkdirSync(home, { recursive: true });
  writeFileSync(join(home, "config.toml"), "stall_seconds = 2\n");
  const [browsers, meant, shownDone, hangs] = [[], new Map(), new Set(), []];
  const noteShown = (step) => shownDone.add(step.input?.text ?? stampOf(step.record.id));

  async function launch() {
    const browser = await launchBareBrowser(join(folder.path, `${browsers.length}`), {
      env: model.env,
      home,
    });
    browsers.push(browser);
    return { browser, person: barePerson(browser, noteShown) };
  }

  /** `kindOf` starts each note, and so tells the page and the backend what to do with it. */
  function plan(origin, count, random, kindOf = (_n) => "plain") {
    const id = `task-${model.tasks.size}`;
    const writes = Array.from({ length: count }, (_, n) => ({
      origin,
      row: `r${random(ROWS)}`,
      note: `${kindOf(n)}-${id}-${n}`,
    }));
    for (const write of writes) meant.set(write.note, write);
    model.tasks.set(id, { id, writes, sent: 0 });
    return model.tasks.get(id);
  }

  /** A task whose one call stamps a batch of the long list's rows. */
  function planBulk(origin, batch, capability) {
    const id = `task-${model.tasks.size}`;
    const rows = Array.from({ length: BATCH_ROWS }, (_, n) => `r${1000 * n + batch}`);
    for (const row of rows) meant.set(stampOf(row), { origin, row });
    const input = { capability, where: [{ field: "batch", op: "eq", value: batch }] };
    model.tasks.set(id, { id, rows, writes: [{ note: id, name: "act_on_records", input }], sent: 0 });
    return model.tasks.get(id);
  }

  /** Gives the task's summary or its error. It has hung if the model hears nothing for a long time. */
  async function run(person, tab, task) {
    let watchdog;
    const hung = new Promise((resolve) => {
      watchdog = setTimeout(() => resolve(hangs.push(task.id) && { error: "It hung." }), HANG_MS);
    });
    const { beforeReply } = task;
    task.beforeReply = (...args) => watchdog.refresh() && beforeReply?.(...args);
    const running = person.host("task/run", { conversation: task.id, tabs: [tab], text: task.id });
    const ending = await Promise.race([running.catch(({ message }) => ({ error: message })), hung]);
    clearTimeout(watchdog);
    return ending;
  }

  /** Reads a task as the history shows it, which must be closed off. */
  async function readBack(person, task) {
    const { entries } = await until(`the end of ${task.id}`, async () => {
      const conversation = await person.host("conversation/get", { conversation: task.id });
      return !conversation.running && conversation;
    });
    for (const { step } of entries) if (step?.status === "done") noteShown(step);
    return entries;
  }

  async function audited() {
    const options = { env: environment(home, database), maxBuffer: 2 ** 28 };
    const { stdout } = await promisify(execFile)(PROGRAM, ["audit", "export"], options);
    const events = stdout.split("\n").flatMap((line) => (line ? JSON.parse(line) : []));
    return new Set(events.map(({ request, origin, record }) => [request, origin, record].join()));
  }

  /** Each list names the writes or tasks that broke one promise. */
  async function violations() {
    const [log, { writes }] = [await audited(), ledger];
    const notes = writes.map(({ note }) => note);
    const where = (test) => writes.filter(test).map(({ note }) => note);
    return {
      "done twice": where(({ note }, index) => notes.indexOf(note) < index),
      "wrong row or origin": where(
        ({ note, row, origin }) => meant.get(note)?.row !== row || meant.get(note).origin !== origin,
      ),
      "missing from the audit log": where(
        ({ request, origin, row }) => !log.has([request, origin, row].join()),
      ),
      "shown as done, and not done": [...shownDone].filter((note) => !notes.includes(note)),
      hung: hangs,
    };
  }

  async function close() {
    await Promise.all([...browsers, ledger, model].map((one) => one.close()));
    folder.close();
  }
  const env = { ...model.env, ...database };
  return { ...ledger, home, env, noteShown, launch, plan, planBulk, run, readBack, violations, close };
}
