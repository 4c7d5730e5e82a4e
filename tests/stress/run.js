// `make stress [ARGS="--seed N --writes N SCENARIO…"]`. Exits with 1 if a promise was broken.
import { spawnSync } from "node:child_process";
import { parseArgs } from "node:util";
import { scratchFolder } from "../support/program";
import { driveBulk } from "./bulk";
import { driveFaults } from "./faults";
import {
  fullDisk,
  longConversation,
  manyTabs,
  mountSmallDisk,
  narrowConversation,
  twoBrowsers,
} from "./loads";
import { listed, printViolations } from "./report";
import { openRig } from "./rig";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seed: { type: "string", default: "1" },
    writes: { type: "string", default: "1000" },
    // Given by this program to itself, inside the namespace.
    mount: { type: "string" },
  },
});

async function faults(rig) {
  const options = { seed: Number(values.seed), writes: Number(values.writes), lanes: 3, longestTask: 12 };
  const struck = listed(await driveFaults(rig, options));
  const [hidden, restored] = ["hidden", "restored"].map(
    (key) => rig.writes.filter((write) => write[key]).length,
  );
  return `${struck}; ${hidden} writes in a hidden tab, ${restored} in a restored page`;
}

async function bulk(rig) {
  const { struck, ended } = await driveBulk(rig, {
    seed: Number(values.seed),
    rows: Number(values.writes),
    lanes: 3,
  });
  return `${listed(struck)}; rows: ${listed(ended)}`;
}

const SCENARIOS = {
  faults,
  bulk,
  tabs: manyTabs,
  browsers: twoBrowsers,
  long: longConversation,
  narrow: narrowConversation,
  disk: fullDisk,
};

/** The full disk is a tmpfs that only one process and its children can see. */
function inNamespace() {
  if (spawnSync("unshare", ["-rm", "true"]).status !== 0) {
    console.log("disk: NOT RUN, because `unshare -rm` does not work here");
    return true;
  }
  const folder = scratchFolder();
  const command = ["-rm", process.execPath, process.argv[1], "--mount", folder.path, "disk"];
  const { status } = spawnSync("unshare", command, { stdio: "inherit" });
  folder.close();
  return status === 0;
}

async function holds(name) {
  if (name === "disk" && !values.mount) return inNamespace();
  if (name === "disk") mountSmallDisk(values.mount);
  const [rig, started] = [await openRig(values.mount), Date.now()];
  try {
    const line = await SCENARIOS[name](rig);
    console.log(
      `${name}: ${rig.writes.length} writes in ${Math.round((Date.now() - started) / 1000)} s; ${line}`,
    );
    return printViolations(await rig.violations());
  } catch (error) {
    console.log(`${name}: FAILED. ${error.stack}`);
    return false;
  } finally {
    await rig.close();
  }
}

const names = positionals.length > 0 ? positionals : Object.keys(SCENARIOS);
if (!names.every((name) => name in SCENARIOS) || !/^\d+ \d+$/.test(`${values.seed} ${values.writes}`)) {
  console.error(
    `Give whole numbers to --seed and --writes, and any of: ${Object.keys(SCENARIOS).join(", ")}.`,
  );
  process.exit(2);
}
for (const name of names) if (!(await holds(name))) process.exitCode = 1;
