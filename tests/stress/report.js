export const listed = (counts) =>
  Object.entries(counts)
    .map(([name, count]) => `${name} ${count}`)
    .join(", ");

/** Gives whether every promise held. */
export function printViolations(violations) {
  const found = Object.entries(violations);
  console.log(
    `  ${found.map(([what, list]) => `${what}: ${list.length} ${list.join(" ")}`.trim()).join("; ")}`,
  );
  return found.every(([, list]) => list.length === 0);
}
