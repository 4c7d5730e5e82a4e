// `make stress-gateway [ARGS="--seed N --writes N"]`. Exits with 1 if a promise was broken.
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { until } from "../../support/bare-browser";
import { launchPlainBrowser } from "../../support/browser";
import { startPostgres } from "../../support/postgres";
import { SLOW_MS } from "../ledger";
import { listed, printViolations } from "../report";
import { openRig, seeded } from "../rig";
import { startCluster } from "./cluster";
import { openVisitor } from "./visitor";

const [VISITORS, LONGEST_TASK] = [4, 10];
const { values } = parseArgs({
  options: { seed: { type: "string", default: "1" }, writes: { type: "string", default: "1000" } },
});
const [struck, outcomes, ownerOf] = [{}, {}, new Map()];
const tally = (counts, name) => Object.assign(counts, { [name]: (counts[name] ?? 0) + 1 });
const taskOf = (note) => /task-\d+/.exec(note)[0];
let [turn, striking] = [0, undefined];

/** A fault reaches every visitor, so there is one at a time. It strikes around one of the task's writes. */
function arm(task, at, faults, random) {
  task.beforeReply = (sent) => {
    if (sent !== at || striking) return;
    const names = Object.keys(faults);
    const name = names[turn++ % names.length];
    tally(struck, name);
    striking = sleep(random(SLOW_MS))
      .then(() => faults[name](random))
      .finally(() => (striking = undefined));
  };
}

async function work(rig, cluster, visitor, origin, random) {
  const faults = { ...cluster.faults, "reload the page": () => visitor.page.reload() };
  while (rig.writes.length < Number(values.writes)) {
    const count = 2 + random(LONGEST_TASK - 1);
    const at = random(count);
    const kindOf = (n) => (n === at ? ["late", "held", "plain"][random(3)] : random(20) ? "plain" : "bad");
    const task = rig.plan(origin, count, random, kindOf);
    ownerOf.set(task.id, visitor.name);
    arm(task, at, faults, random);
    const outcome = await visitor.run(task.id);
    tally(outcomes, outcome);
    if (outcome === "done") for (const { note } of task.writes) rig.noteShown({ input: { text: note } });
    await striking;
  }
}

/** Reads what is stored, once no task is left open. Gives the promises that only a gateway makes. */
async function gatewayViolations(rig, cluster, visitors, noteEntry) {
  const users = new Map();
  for (const { name, tasksSeen } of visitors) {
    const { conversations, audit } = await until(`the end of the tasks of ${name}`, async () => {
      const held = JSON.parse((await cluster.plingside("visitor", "export", name)).stdout);
      const open = held.conversations.find(({ entries }) => !entries.at(-1).summary);
      if (open) throw new Error(`One ends in ${JSON.stringify(open.entries.slice(-2))}`);
      // A write whose replica died is audited by another, a little later.
      const audited = new Set(held.audit.map(({ request }) => request));
      const late = rig.writes.find(
        ({ request, note }) => ownerOf.get(taskOf(note)) === name && !audited.has(request),
      );
      if (late) throw new Error(`${late.note} is not among their audit lines.`);
      return held;
    });
    for (const { entries } of conversations) entries.forEach(noteEntry);
    for (const [task] of JSON.stringify(conversations).matchAll(/task-\d+/g)) tasksSeen.add(task);
    for (const { request, user } of audit) users.set(request, user);
  }
  const { status, stderr } = await cluster.plingside("audit", "verify");
  return {
    "seen by another visitor": visitors.flatMap(({ name, tasksSeen }) =>
      [...tasksSeen].filter((task) => ownerOf.get(task) !== name),
    ),
    "audited under another name": rig.writes
      .filter(({ request, note }) => users.get(request) !== ownerOf.get(taskOf(note)))
      .map(({ note }) => note),
    "breaks in the audit chain": status === 0 ? [] : [stderr],
  };
}

const [postgres, browser] = [await startPostgres(), await launchPlainBrowser()];
const rig = await openRig(undefined, postgres.env);
const cluster = await startCluster(rig, postgres);
try {
  const [started, noteEntry] = [Date.now(), ({ step }) => step?.status === "done" && rig.noteShown(step)];
  const visitors = await Promise.all(
    Array.from({ length: VISITORS }, async (_, n) => {
      const place = { gateway: cluster.url, origin: rig.origins[n % 2], name: `visitor-${n}` };
      const visitor = await openVisitor(browser, place, noteEntry);
      await work(rig, cluster, visitor, place.origin, seeded(100 * Number(values.seed) + n));
      return visitor;
    }),
  );
  console.log(
    `${rig.writes.length} writes in ${Math.round((Date.now() - started) / 1000)} s; ${listed(struck)}`,
  );
  console.log(`  Tasks: ${listed(outcomes)}`);
  const own = await gatewayViolations(rig, cluster, visitors, noteEntry);
  if (!printViolations({ ...(await rig.violations()), ...own })) process.exitCode = 1;
} finally {
  await striking;
  await Promise.all([browser.close(), cluster.close()]);
  await Promise.all([rig.close(), postgres.close()]);
}
