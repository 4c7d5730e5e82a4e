// `make bench`: measures Plingside and its peers on one page, and writes the results into docs/performance.md.
// Exits with 1 if a target is missed.
import { readFileSync, writeFileSync } from "node:fs";
import { cpus, loadavg, type } from "node:os";
import { serveExamples } from "../support/site";
import { chart } from "./chart";
import { measureHost, measurePlainPage } from "./overhead";
import { measurePeer, PEERS, versionOf } from "./peers";
import { measurePlingside } from "./plingside";

const [PAGE, CHART] = ["docs/performance.md", "docs/images/performance.svg"];
const RUNS = { 24: 21, 2400: 7, 24000: 1 };
const COMPARED = [24, 2400];

const count = (value) => Math.round(value).toLocaleString("en");
const [rowsOf, msOf] = [(rows) => `${count(rows)} rows`, (ms) => `${count(ms)} ms`];
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

function targetsOf({ ours, peers, host, plain }) {
  const most = (what, value, limit, unit, digits = 0) => {
    const shown = digits ? value.toFixed(digits) : count(value);
    return [what, `${shown}${unit}`, `under ${count(limit)}${unit}`, value < limit];
  };
  const faster = (rows, wanted) => {
    const times =
      Math.min(...peers.filter(({ tuning }) => !tuning).map(({ results }) => results[rows].ms)) /
      ours.results[rows].ms;
    return [
      `Step against the faster peer as installed, ${rowsOf(rows)}`,
      `${times.toFixed(1)} times faster`,
      `${wanted} times`,
      times >= wanted,
    ];
  };
  return [
    ...Object.entries({ 24: 1350, 2400: 1750, 24000: 1750 }).map(([rows, limit]) =>
      most(`Tokens, ${rowsOf(rows)}`, ours.results[rows].tokens, limit, ""),
    ),
    faster(24, 5),
    faster(2400, 15),
    [
      "Prefix shared with the request before, at worst",
      `${Math.floor(ours.prefix * 100)}%`,
      "85%",
      ours.prefix >= 0.85,
    ],
    most("Host, from start to first answer", host.startMs, 50, " ms"),
    most("Host, idle", host.idleMB, 30, " MB", 1),
    most("Page with no declarations, script time", plain.ms, 1, " ms", 2),
    most("Page with no declarations, script size", plain.bytes, 5000, " bytes"),
  ];
}

function write({ ours, peers }, targets, load) {
  const all = [{ label: "Plingside", results: ours.results }, ...peers];
  const columns = [
    ...COMPARED.map((rows) => ({ title: `Tokens, ${rowsOf(rows)}`, rows, key: "tokens", show: count })),
    ...COMPARED.map((rows) => ({ title: `Step, ${rowsOf(rows)}`, rows, key: "ms", show: msOf })),
  ];
  const panels = columns.map(({ title, rows, key, show }) => ({
    title,
    bars: all.map(({ label, results }) => ({
      label,
      value: results[rows][key],
      text: show(results[rows][key]),
    })),
  }));
  const versions = new Set(peers.map(({ server }) => `\`${server.name}\` ${versionOf(server)}`));
  const text = [
    table(
      ["", ...panels.map(({ title }) => title)],
      all.map(({ label }, row) => [label, ...panels.map(({ bars }) => bars[row].text)]),
    ),
    table(
      ["Plingside", "Measured", "Target", "Met"],
      targets.map((row) => [...row.slice(0, 3), row[3] ? "Yes" : "**No**"]),
    ),
    `Measured on ${type()} with ${cpus().length} cores of ${cpus()[0].model}, at a load of ${load.toFixed(1)} before the run.
${ours.product}, ${[...versions].join(", ")}. After all its tasks the host held ${count(ours.workedMB)} MB.`,
  ].join("\n\n");
  const between = /(?<=<!-- make bench writes from here -->\n)[\s\S]*(?=<!-- to here -->)/;
  writeFileSync(
    PAGE,
    readFileSync(PAGE, "utf8").replace(between, () => `\n${text}\n\n`),
  );
  writeFileSync(CHART, chart(panels));
  console.log(text);
}

const [load, examples] = [loadavg()[0], await serveExamples()];
try {
  const lists = Object.entries(RUNS).map(([rows, runs]) => ({
    rows: Number(rows),
    runs,
    url: `${examples.url}/todo/?rows=${rows}`,
  }));
  const measured = {
    host: await measureHost(),
    plain: await measurePlainPage(),
    ours: await measurePlingside(lists),
    peers: [],
  };
  for (const peer of PEERS) {
    console.error(`Measuring ${peer.label}`);
    measured.peers.push({
      ...peer,
      results: await measurePeer(
        peer,
        lists.filter(({ rows }) => COMPARED.includes(rows)),
      ),
    });
  }
  const targets = targetsOf(measured);
  write(measured, targets, load);
  process.exitCode = targets.every((row) => row[3]) ? 0 : 1;
} finally {
  examples.close();
}
