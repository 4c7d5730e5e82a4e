// `make bench`: measures Plingside and its peers on one page, and writes the results into docs/performance.md.
// Exits with 1 if a target is missed.
import { readFileSync, writeFileSync } from "node:fs";
import { cpus, loadavg, type } from "node:os";
import { serveExamples } from "../support/site";
import { chart } from "./chart";
import { measureHost, measurePlainPage } from "./overhead";
import { measurePeer, PEERS, versionOf } from "./peers";
import { measurePlingside } from "./plingside";
import { measureRecords, PEER_ROWS, ROWS, WANTED } from "./records";

const [PAGE, CHART] = ["docs/performance.md", "docs/images/performance.svg"];
const RUNS = { 24: 21, 2400: 7, 24000: 1 };
const COMPARED = [24, 2400];

const count = (value) => Math.round(value).toLocaleString("en");
const [rowsOf, msOf] = [(rows) => `${count(rows)} rows`, (ms) => `${count(ms)} ms`];
const table = (head, rows) =>
  [head, head.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");

const bulk = `Bulk work on ${WANTED} of ${rowsOf(ROWS)}`;
const firstLook = (times) => times.first + times["first search"] + times["first toggle"];

function targetsOf({ ours, peers, host, plain, records }) {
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
    most(`${bulk}: model calls`, records.ours.calls, 3, ""),
    most(`${bulk}: tokens of the largest request`, records.ours.tokens, 4000, ""),
    most(`${bulk}: time a row, beyond the page's own`, records.ours.rowMs, 25, " ms", 1),
    most(`Filter over ${rowsOf(ROWS)} of an array`, records.ours.filterMs, 300, " ms"),
    most(`Sum over ${rowsOf(ROWS)} of an array`, records.ours.sumMs, 300, " ms"),
    most("The longest that either held the page", records.ours.heldMs, 100, " ms"),
    most("Host, after those", records.ours.hostMB, 60, " MB"),
    most(
      "Describe after a row went, 24,000 rows in the DOM",
      records.dom.long["after a row went"],
      50,
      " ms",
    ),
    most(
      "First describe, search and toggle in the DOM: time a row at 100,000 against 24,000",
      firstLook(records.dom.longest) / ROWS / (firstLook(records.dom.long) / 24_000),
      1.5,
      " times",
      2,
    ),
  ];
}

function write({ ours, peers, records }, targets, load) {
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
    `For the same ${WANTED} rows in a list of ${PEER_ROWS}, Playwright MCP takes ${records.playwright.steps} steps, and its last request holds
${count(records.playwright.tokens)} tokens. The first describe, search and toggle take ${msOf(firstLook(records.dom.long))} together at 24,000 rows in the DOM, and
${msOf(firstLook(records.dom.longest))} at 100,000.`,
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
    records: await measureRecords(),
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
