/** How many letters must be added, dropped, changed or swapped to turn one word into the other. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  const at = (i: number, j: number): number => rows[i]?.[j] ?? Number.POSITIVE_INFINITY;
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const changed = at(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]);
      const isSwap = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row.push(
        Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, changed, isSwap ? at(i - 2, j - 2) + 1 : changed),
      );
    }
  }
  return at(a.length, b.length);
}

/** The known word that a word is probably a slip for. */
export function meantBy(word: string, known: Iterable<string>): string | undefined {
  const slips = word.length > 6 ? 2 : 1;
  return [...known]
    .filter((one) => Math.abs(one.length - word.length) <= slips)
    .map((one) => ({ one, apart: distance(word.toLowerCase(), one.toLowerCase()) }))
    .filter(({ apart }) => apart <= slips)
    .sort((a, b) => a.apart - b.apart)[0]?.one;
}
