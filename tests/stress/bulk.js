// Bulk work on a list of 100,000, in several windows at once. Something breaks every few rows, and the job is resumed.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../support/bare-browser";
import { BROWSER_FAULTS, FAULTS, tabAfter } from "./faults";
import { BATCH_ROWS, stampOf } from "./ledger";
import { STREAM_FAULTS } from "./model";
import { seeded } from "./rig";

/** A job that takes more runs than this is getting nowhere. */
const MOST_RUNS = 200;

/** Holds a job's report against the backends' writes. */
function checkReport(task, report, writes) {
  assert.deepEqual(
    report.map(({ record }) => record.id),
    task.rows,
    `The report of ${task.id} has other rows.`,
  );
  const taken = new Set(writes.map(({ note }) => note));
  for (const { record, status, message } of report) {
    const isTrue = status === "check" || (status === "done") === taken.has(stampOf(record.id));
    assert.ok(isTrue, `${record.id} is wrongly reported as ${status}. ${message}`);
  }
}

/** Gives how often each fault struck, and how the rows ended. */
export async function driveBulk(rig, { seed, rows, lanes }) {
  const { browser, person } = await rig.launch();
  const struck = Object.fromEntries(FAULTS.map((name) => [name, 0]));
  const [browserFaults, streamFaults] = [BROWSER_FAULTS, STREAM_FAULTS].map(Object.keys);
  const ended = {};
  let [batches, turn, oneAtATime] = [0, seed, Promise.resolve()];

  /** Strikes once a few more of the task's rows are written. Gives the fault, or nothing if the run ends first. */
  async function strikeDuring(running, task, scene, random) {
    const written = () => rig.writes.filter(({ row }) => task.rows.includes(row)).length;
    const due = written() + 1 + random(12);
    let isOver = false;
    void running.finally(() => {
      isOver = true;
    });
    await until("the job to get on", () => isOver || written() >= due, 60_000);
    if (isOver) return undefined;
    await sleep(random(100));
    const name = browserFaults[turn++ % browserFaults.length];
    struck[name]++;
    oneAtATime = oneAtATime.then(() => BROWSER_FAULTS[name](scene));
    const undo = await oneAtATime;
    if (typeof undo === "function") await Promise.race([running, sleep(1000)]).then(undo);
    return name;
  }

  function plan(origin) {
    const batch = batches++;
    const task = rig.planBulk(origin, batch, batch % 2 ? "press" : "stamp");
    const name = streamFaults[batch % streamFaults.length];
    task.beforeReply = (_, response) => {
      if (task.wasStruck) return false;
      task.wasStruck = ++struck[name];
      STREAM_FAULTS[name](response);
      return true;
    };
    return task;
  }

  async function lane(index) {
    const random = seeded(seed * 100 + index);
    const [origin, other] = index % 2 ? rig.origins.toReversed() : rig.origins;
    const url = `${origin}/long?lane=${index}`;
    let tab;
    while (batches * BATCH_ROWS < rows) {
      const task = plan(origin);
      let [job, report] = [undefined, undefined];
      for (let runs = 0; !report || report.some(({ status }) => status === "not run"); runs++) {
        assert.ok(runs < MOST_RUNS, `${task.id} gets nowhere.`);
        tab ??= await browser.open(url, true);
        const page = await person.pageAt(url);
        task.sent = 0;
        const running = job
          ? person.host("job/resume", { ...job, tabs: [page.tab] }).catch(() => {})
          : rig.run(person, page.tab, task);
        const fault = await strikeDuring(running, task, { browser, person, tab, origin, other }, random);
        await running;
        const seq = (await rig.readBack(person, task)).findLast((entry) => entry.job)?.seq;
        job = seq && { conversation: task.id, seq };
        report = job && (await until("the report", () => person.host("job/report", job))).rows;
        tab = await tabAfter(fault, { person, tab, page });
      }
      checkReport(task, report, rig.writes);
      for (const { status } of report) ended[status] = (ended[status] ?? 0) + 1;
    }
  }
  await Promise.all(Array.from({ length: lanes }, (_, index) => lane(index)));
  return { struck, ended };
}
