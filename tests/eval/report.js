const sum = (results, key) => results.reduce((total, result) => total + Number(result[key] ?? 0), 0);

export function resultLines({ passed, group, say, outcome, calls, answer, problem, seconds }) {
  const detail = [...calls, problem?.message, answer && JSON.stringify(answer.slice(0, 200))].filter(Boolean);
  const heading = `${passed ? "pass" : "FAIL"} ${group}: ${JSON.stringify(say.slice(0, 120))}`;
  return [`${heading} (${outcome}, ${seconds.toFixed(1)} s)`, ...detail].join("\n       ");
}

/** A Markdown table, as docs/accuracy.md holds it. */
export function table(results) {
  const fromSuites = results.some((result) => "rightTool" in result);
  const total = (key) => (some) => sum(some, key);
  const mean = (key, digits) => (some) => (sum(some, key) / some.length).toFixed(digits);
  const columns = {
    Passed: (some) => `${sum(some, "passed")} of ${some.length}`,
    ...(fromSuites
      ? { "Right first tool": total("rightTool") }
      : {
          "Falsely shown as done": total("falseDone"),
          "Falsely claimed in words": total("falseWords"),
          "Unapproved destructive": total("unapproved"),
        }),
    Steps: mean("steps", 1),
    Tokens: mean("tokens", 0),
    Seconds: mean("seconds", 1),
  };
  const row = (cells) => `| ${cells.join(" | ")} |`;
  const figures = (name, some) => row([name, ...Object.values(columns).map((column) => column(some))]);
  const heading = ["Tasks", ...Object.keys(columns)];
  return [
    row(heading),
    row(heading.map(() => "---")),
    ...[...new Set(results.map(({ group }) => group))].map((name) =>
      figures(
        name,
        results.filter(({ group }) => group === name),
      ),
    ),
    figures(`All (${Math.round((100 * sum(results, "passed")) / results.length)}%)`, results),
  ].join("\n");
}
