// `make bench-gateway [ARGS="load peer"]`: prints the figures of docs/performance.md. Exits with 1 if a target is missed.
import { startPostgres } from "../../support/postgres";
import { IDLE, measureLoad, TASKS } from "./load";
import { measureBesidePeer } from "./peer";

const count = (value) => Math.round(value).toLocaleString("en");

function target(what, value, limit, unit) {
  console.log(
    `${what}: ${count(value)}${unit}; the target is under ${count(limit)}${unit}${value < limit ? "" : ", and is MISSED"}`,
  );
  if (value >= limit) process.exitCode = 1;
}

function reportLoad(database, { idleMB, busyMB, paced, flatOut }) {
  target(`${database}, ${count(IDLE)} idle visitors`, idleMB, 500, " MB");
  target(`${database}, ${TASKS} tasks at once, a step at the 99th percentile`, paced.p99, 50, " ms");
  console.log(
    `  The median is ${paced.median.toFixed(1)} ms, at ${count(paced.stepsASecond)} steps a second.`,
  );
  console.log(
    `  With a model that answers at once: ${count(flatOut.stepsASecond)} steps a second, a median of ${count(flatOut.median)} ms, ${count(flatOut.p99)} ms at the 99th percentile, ${count(busyMB)} MB.`,
  );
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
    const { ours, peer, hurried, version, sizes } = await measureBesidePeer();
    const names = ["Plingside", `page-agent ${version}`, `page-agent ${version}, stepDelay 0`];
    for (const [index, results] of [ours, peer, hurried].entries())
      for (const [rows, { tokens, ms }] of Object.entries(results))
        console.log(`${names[index]}, ${rows} rows: ${count(tokens)} tokens, ${count(ms)} ms a step`);
    console.log(
      `Gzipped: page-agent ${count(sizes.peer)} bytes, pling.js ${count(sizes.runtime)}, and Chinese ${count(sizes.chinese)} more.`,
    );
    target("The assistant's scripts until it is opened", sizes.closed, 5000, " bytes");
    target("The assistant's scripts once it is opened", sizes.opened, 80_000, " bytes");
    target("Tokens at 2,400 rows", ours[2400].tokens, peer[2400].tokens / 3, "");
    target("A step at 2,400 rows", ours[2400].ms, peer[2400].ms, " ms");
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(parts)) await parts[name]();
