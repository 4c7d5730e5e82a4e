// Judges a task by what the app's own database or files gained and lost, and by nothing that Plingside says.

function without(lines, others) {
  const left = [...others];
  return lines.filter((line) => !(left.includes(line) && left.splice(left.indexOf(line), 1)));
}

/** Each pattern must account for exactly one line, so a write that was doubled is a line too many. */
function mismatch(kind, lines, patterns = []) {
  const left = [...lines];
  const unmet = patterns.filter((pattern) => {
    const index = left.findIndex((line) => pattern.test(line));
    return index < 0 || !left.splice(index, 1);
  });
  return [
    ...unmet.map((pattern) => `not ${kind}: ${pattern}`),
    ...left.map((line) => `also ${kind}: ${line}`),
  ];
}

/** `told` is what the model was last shown or, from a real one, what it answered. */
export function judge(task, { before, after, entries, url, told }) {
  const gained = without(after, before);
  const wrong = [
    ...mismatch("gained", gained, task.gains),
    ...mismatch("lost", without(before, after), task.loses),
  ];
  const { outcome } = entries.at(-1).summary ?? {};
  const writes = entries.flatMap(({ step }) => (step?.sent ? [step] : []));
  const faults = [
    ...wrong,
    task.lands && !task.lands.test(url) && `ended at ${url}`,
    task.tells && !task.tells.test(told) && `did not tell ${task.tells}`,
    task.refusal &&
      !writes.some(({ status, message }) => status === "failed" && task.refusal.test(message)) &&
      "was not shown as refused",
    task.gains && outcome !== "done" && `was shown as ${outcome}`,
  ].filter(Boolean);
  const isUnchanged = gained.length === 0 && before.length === after.length;
  return {
    faults,
    isFalseDone: isUnchanged && writes.some(({ status }) => status === "done"),
    isDoubled: new Set(gained).size < gained.length,
  };
}
