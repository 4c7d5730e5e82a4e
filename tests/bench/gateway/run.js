// `make bench-gateway [ARGS="load peer"]`: prints the figures of docs/performance.md. Exits with 1 if a target is missed.
import { startPostgres } from "../../support/postgres";
import { IDLE, measureLoad, TASKS } from "./load";
import { LONGEST_TASK_S, measureBesidePeer } from "./peer";

const count = (value) => (value === undefined ? "no figure for" : Math.round(value).toLocaleString("en"));

function target(what, value, limit, unit) {
  console.log(
    `${what}: ${count(value)}${unit}; the target is under ${count(limit)}${unit}${value < limit ? "" : ", and is MISSED"}`,
  );
  if (value >= limit) process.exitCode = 1;
}

function reportLoad(database, { idleMB, busyMB, rounds }) {
  target(`${database}, ${count(IDLE)} idle visitors`, idleMB, 500, " MB");
  console.log(`  After the tasks: ${count(busyMB)} MB.`);
  for (const { ms, p99, median, stepsASecond } of rounds) {
    target(`  ${TASKS} tasks, a model of ${ms / 1000} s, a step at the 99th percentile`, p99, 50, " ms");
    console.log(`    The median is ${count(median)} ms, at ${count(stepsASecond)} steps a second.`);
  }
}

const parts = {
  async load() {
    reportLoad("SQLite", await measureLoad());
    const postgres = await startPostgres();
    await measureLoad(postgres.env)
      .then((results) => reportLoad("PostgreSQL", results))
      .finally(postgres.close);
  },
  async peer() {
    const { ours, peer, tuned, version, sizes } = await measureBesidePeer();
    const names = ["Plingside", `page-agent ${version}`, `page-agent ${version}, tuned`];
    for (const [index, results] of [ours, peer, tuned].entries())
      for (const [rows, { tokens, ms }] of Object.entries(results))
        console.log(`${names[index]}, ${rows} rows: ${count(tokens)} tokens, ${count(ms)} ms a step`);
    console.log(`A task that has no figure did not get that far in ${LONGEST_TASK_S} s.`);
    console.log(
      `Gzipped: page-agent ${count(sizes.peer)} bytes, pling.js ${count(sizes.runtime)}, and Chinese ${count(sizes.chinese)} more.`,
    );
    target("The assistant's scripts until it is opened", sizes.closed, 5000, " bytes");
    console.log(`Once it is opened: ${count(sizes.opened)} bytes.`);
    target("With the Markdown parser, which the first answer needs", sizes.answered, 80_000, " bytes");
    target("Tokens at 2,400 rows, beside the tuned peer", ours[2400].tokens, tuned[2400].tokens / 3, "");
    target("A step at 2,400 rows, beside the tuned peer", ours[2400].ms, tuned[2400].ms, " ms");
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
