// What a value or an answer may rest on. It shares no code with the product, whose own checks it measures.
const NUMBER_WORDS = [
  `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty`.split(/\s+/),
  [..."零一二三四五六七八九十"],
];
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

/** The words of a text or an identifier, in lower case. */
export function wordsOf(text) {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, "$1 $2").replace(/[^\p{L}\p{M}]+/gu, " ");
  return spaced
    .toLowerCase()
    .split(" ")
    .flatMap((run) =>
      /^[a-z]*$/.test(run) ? run || [] : Array.from(segmenter.segment(run), ({ segment }) => segment),
    );
}

export function numbersOf(text) {
  const written = text.match(/\d{1,3}(,\d{3})+(?!\d)(\.\d+)?|\d+(\.\d+)?/g) ?? [];
  return written.map((number) => Number(number.replaceAll(",", "")));
}

export function spelledNumbersOf(text) {
  const tokens = text.toLowerCase().match(/[a-z]+|\p{Script=Han}/gu) ?? [];
  return tokens.flatMap((token) => NUMBER_WORDS.map((list) => list.indexOf(token))).filter((n) => n >= 0);
}

/** What can be counted in a list: its rows, and those that share one or two values. */
function countsOf(list) {
  const counts = new Map();
  for (const row of list.filter((row) => row && typeof row === "object")) {
    const facts = Object.entries(row).map(String);
    for (const pair of facts.flatMap((one, index) => facts.slice(index).map((other) => one + other))) {
      counts.set(pair, (counts.get(pair) ?? 0) + 1);
    }
  }
  return [list.length, ...new Set(counts.values())];
}

function textsOf(value) {
  if (value === null || value === undefined) return [];
  if (typeof value !== "object") return [String(value)];
  if (Array.isArray(value)) return [...value.flatMap(textsOf), countsOf(value).join(" ")];
  return Object.entries(value).flatMap(([key, inner]) => [key, ...textsOf(inner)]);
}

/** Forms of one word, such as "shoe" and "shoes", share it. */
const stemOf = (word) => word.replace(/s$/, "").slice(0, 5);

/** Takes texts and JSON values, and tells whether a word or a number is in them. */
export function sourcesOf(...values) {
  const text = [...new Set(values.flatMap(textsOf))].join("\n");
  // "McDonald" and "mcdonald" are split differently, and "2023.10.1" holds three numbers.
  const stems = new Set([...wordsOf(text), ...wordsOf(text.toLowerCase())].map(stemOf));
  const numbers = new Set([
    ...numbersOf(text),
    ...numbersOf(text.replace(/\D/g, " ")),
    ...spelledNumbersOf(text),
  ]);
  const hasWord = (word) => stems.has(stemOf(word));
  return {
    hasWord,
    hasNumber: (number) => numbers.has(Math.abs(number)),
    /** Whether more than `share` of these words are there. */
    hasMost: (words, share = 0.5) =>
      words.length === 0 || words.filter(hasWord).length > words.length * share,
  };
}
