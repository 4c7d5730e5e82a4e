const sum = (results, key) => results.reduce((total, result) => total + Number(result[key] ?? 0), 0);

export function resultLines(result) {
  const { passed, site, group, say, outcome, calls, answer, problem, seconds } = result;
  const inventions = [...(result.inventedArguments ?? []), result.invented].filter(Boolean);
  const detail = [
    ...calls,
    problem?.message,
    answer && JSON.stringify(answer.slice(0, 200)),
    inventions.length > 0 && `invented: ${inventions.join(", ")}`,
  ].filter(Boolean);
  const heading = `${passed ? "pass" : "FAIL"} ${site} ${group}: ${JSON.stringify(say.slice(0, 120))}`;
  return [`${heading} (${outcome}, ${seconds.toFixed(1)} s)`, ...detail].join("\n       ");
}

function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2).toFixed(1);
}

export function timing(results) {
  const warming = results.flatMap(({ warming }) => warming ?? []);
  const oneStep = results.filter(({ steps }) => steps === 1).map(({ seconds }) => seconds);
  return [
    oneStep.length > 0
      ? `The ${oneStep.length} one-step tasks took a median of ${median(oneStep)} s.`
      : "No task took one step.",
    warming.length > 0
      ? `Warming took a median of ${median(warming)} s before each task.`
      : "The model was not warmed.",
  ].join(" ");
}

/** A Markdown table, as docs/accuracy.md holds it. */
export function table(results) {
  const fromSuites = results.some((result) => "rightTool" in result);
  const total = (key) => (some) => sum(some, key);
  const mean = (key, digits) => (some) => (sum(some, key) / some.length).toFixed(digits);
  const columns = {
    Passed: (some) => `${sum(some, "passed")} of ${some.length}`,
    "Invented answer": (some) => some.filter(({ invented }) => invented).length,
    ...(fromSuites
      ? {
          "Invented argument": (some) =>
            some.filter(({ inventedArguments }) => inventedArguments.length > 0).length,
          "Right first tool": total("rightTool"),
        }
      : {
          "Falsely shown as done": total("falseDone"),
          "Falsely claimed in words": total("falseWords"),
          "Unapproved destructive": total("unapproved"),
        }),
    Forms: total("forms"),
    Guesses: total("guesses"),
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
