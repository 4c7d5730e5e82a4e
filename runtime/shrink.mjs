// Makes the bundle as small as it gets once gzipped, which is the size that dist/pling.js is held to.
import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { parse } from "acorn";
import { minify } from "terser";

/** More of either would take longer, for a few bytes. */
const [PASSES, NEIGHBOURS] = [3, 8];

/** The most used letters come first. Longer names keep to the common ones, for which gzip has short codes. */
const [LETTERS, COMMON] = ["etirnaolsdcuhfpmgvbwyEATOxkINSjCRLMPDqz_$BFGHJKQUVWXYZ", 19];

function nthName(n) {
  const past = n - LETTERS.length;
  return past < 0 ? LETTERS[n] : LETTERS[past % COMMON] + nthName(Math.floor(past / COMMON));
}

const OPTIONS = {
  module: true,
  ecma: 2020,
  compress: {
    passes: 3,
    pure_getters: true,
    unsafe: true,
    unsafe_arrows: true,
    reduce_funcs: false,
    conditionals: false,
  },
  mangle: { nth_identifier: { get: nthName } },
  // A page may be served in any encoding.
  format: { ascii_only: true },
};

const statementsOf = (code) => parse(code, { ecmaVersion: "latest" }).body;

/** Makes the top-level functions values, which terser can write as arrows. They come first, as if hoisted. */
function withFunctionValues(code) {
  const [functions, others] = [[], []];
  for (const { type, start, end, id } of statementsOf(code)) {
    if (type !== "FunctionDeclaration") others.push(code.slice(start, end));
    else functions.push(`${id.name}=${code.slice(start, id.start)}${code.slice(id.end, end)}`);
  }
  return `let ${functions};${others.join("")}`;
}

/** Whether a value is made without reading any other, so that it can be declared anywhere. */
function standsAlone({ type, superClass, elements, properties }) {
  const parts = elements ?? properties?.map(({ value }) => value);
  if (parts) return parts.every((part) => part && standsAlone(part));
  return type === "ClassExpression" ? !superClass : /FunctionExpression|^Literal/.test(type);
}

/** Gives for each text the others that share the most of its rare words. */
function alike(texts) {
  const words = new Map(texts.map((text) => [text, new Set(text.match(/\w{4,}/g))]));
  const uses = new Map();
  for (const word of [...words.values()].flatMap((set) => [...set]))
    uses.set(word, (uses.get(word) ?? 0) + 1);
  const shared = (a, b) =>
    [...words.get(a)].reduce(
      (sum, word) => sum + (words.get(b).has(word) ? word.length / uses.get(word) : 0),
      0,
    );
  const nearest = (text) =>
    texts.filter((other) => other !== text).sort((a, b) => shared(text, b) - shared(text, a));
  return new Map(texts.map((text) => [text, nearest(text).slice(0, NEIGHBOURS)]));
}

/** Moves each declaration that can move to where gzip finds the most that is like it. */
async function reorder(code) {
  const statements = statementsOf(code);
  const last = statements.findIndex(({ type }) => type !== "VariableDeclaration");
  const [movable, fixed] = [[], []];
  for (const { start, end, init } of statements.slice(0, last).flatMap(({ declarations }) => declarations))
    (init && standsAlone(init) ? movable : fixed).push(code.slice(start, end));
  const write = (order) => `let ${[...order, ...fixed]};${code.slice(statements[last].start)}`;
  const neighbours = alike(movable);
  let [best, least] = [movable, Infinity];
  for (const moved of Array(PASSES).fill(movable).flat()) {
    const others = best.filter((text) => text !== moved);
    const places = neighbours.get(moved).flatMap((text) => [others.indexOf(text), others.indexOf(text) + 1]);
    const orders = [...new Set(places)].map((at) => others.toSpliced(at, 0, moved));
    const zipped = await Promise.all(
      orders.map((order) => promisify(gzip)(write(order), { chunkSize: code.length })),
    );
    for (const [i, { length }] of zipped.entries()) if (length < least) [best, least] = [orders[i], length];
  }
  return write(best);
}

export async function shrink(bundle) {
  const { code } = await minify(bundle, OPTIONS);
  return reorder((await minify(withFunctionValues(code), OPTIONS)).code);
}
