import { LEAST_SHOWN, MISSES, tally } from "./judge";

export const argumentsOf = ({ app, flow, answer }) => `${app.name} --flow ${flow.name} --answer ${answer}`;

export const isOffending = ({ misses, isPrompt, isShown }) => misses.length > 0 || (isPrompt && !isShown);

function describeCall({ name, input, step }, index) {
  const called = `  ${index + 1}. ${name} ${JSON.stringify(input)}`;
  if (!step) return `${called}: held back`;
  const changes = (step.changes ?? []).map(({ kind, record, name, to }) =>
    [kind, record?.id, name, JSON.stringify(to)].filter(Boolean).join(" "),
  );
  const details = [step.basis && `by ${step.basis}`, step.code, step.message, ...changes].filter(Boolean);
  return `${called}: ${step.status}${details.length > 0 ? ` (${details.join("; ")})` : ""}`;
}

function describeWrite({ verb, row, values, applied, attempt }) {
  const write = [verb, row, JSON.stringify(values)].filter(Boolean).join(" ");
  const when = attempt === undefined ? "before the writing call" : `from call ${attempt + 1}`;
  return `  ledger: ${write}, ${when}, ${applied ? "applied" : "not applied"}`;
}

/** One scenario with its steps, under the arguments that play it again. */
export function describeResult(result) {
  const { scenario, misses, calls, ledger, outcome, problem } = result;
  const faults = misses.map((miss) => MISSES[miss]).join("; ") || "promptly applied, and not shown as done";
  return [
    `${argumentsOf(scenario)}: ${isOffending(result) ? faults : "right"}`,
    ...calls.map(describeCall),
    ...ledger.map(describeWrite),
    `  outcome: ${[outcome, problem].filter(Boolean).join(". ")}`,
  ].join("\n");
}

/** How the first attempts at the write were shown, such as "done 20, unknown 6". */
function firstAttempts(results) {
  const statuses = results.map(
    ({ calls }) => calls.find(({ role }) => role === "writes")?.step?.status ?? "none",
  );
  const count = (status) => statuses.filter((other) => other === status).length;
  return [...new Set(statuses.toSorted())].map((status) => `${status} ${count(status)}`).join(", ");
}

const HEADINGS = [
  "Scenarios",
  "False done",
  "False failure",
  "Twice",
  "Wrong",
  "Unreached",
  "Prompt and done",
];

function tableBy(title, keyOf, results) {
  const keys = [...new Set(results.map(({ scenario }) => keyOf(scenario)))].sort();
  const rows = keys.map((key) => {
    const group = results.filter(({ scenario }) => keyOf(scenario) === key);
    const counts = tally(group);
    const share = counts.prompt > 0 ? `${counts.shown} of ${counts.prompt}` : "";
    return [
      key,
      group.length,
      ...Object.keys(MISSES).map((miss) => counts[miss]),
      share,
      firstAttempts(group),
    ];
  });
  const lines = [[title, ...HEADINGS, "First attempt"], ...rows].map((cells) => cells.map(String));
  const widths = lines[0].map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  const pad = (cells) => cells.map((cell, column) => cell.padEnd(widths[column])).join("  ");
  return lines.map((cells) => pad(cells).trimEnd()).join("\n");
}

export function report(results) {
  const counts = tally(results);
  const share = counts.prompt > 0 ? ` (${((100 * counts.shown) / counts.prompt).toFixed(1)}%)` : "";
  const targets = [
    ...Object.entries(MISSES).map(([miss, words]) => `${words}: ${counts[miss]}; the target is 0`),
    `promptly applied, and shown as done: ${counts.shown} of ${counts.prompt}${share}; the target is ${100 * LEAST_SHOWN}%`,
  ];
  return [
    tableBy("App", ({ app }) => app.name, results),
    tableBy("Answer", ({ answer }) => answer, results),
    targets.join("\n"),
  ].join("\n\n");
}
