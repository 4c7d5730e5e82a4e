// Makes the bundle as small as it gets once gzipped, which is the size that dist/pling.js is held to.
import { gzipSync } from "node:zlib";
import { parse } from "acorn";
import { minify } from "terser";

/** Every place would take several times as long, for a few bytes more. */
const STRIDE = 6;

const gzipped = (statements) => gzipSync(statements.map(({ text }) => text).join("")).length;

/** Function declarations are hoisted, so each can move to where gzip finds the most that is like it. */
function reorder(code) {
  const { body } = parse(code, { ecmaVersion: "latest" });
  const statements = body.map(({ type, start, end }) => ({ type, text: code.slice(start, end) }));
  let [best, least] = [statements, gzipped(statements)];
  for (const moved of statements.filter(({ type }) => type === "FunctionDeclaration")) {
    const others = best.filter((statement) => statement !== moved);
    for (let at = 0; at < others.length; at += STRIDE) {
      const order = others.toSpliced(at, 0, moved);
      const size = gzipped(order);
      if (size < least) [best, least] = [order, size];
    }
  }
  return best.map(({ text }) => text).join("");
}

export async function shrink(bundle) {
  const { code } = await minify(bundle, {
    module: true,
    ecma: 2020,
    compress: { passes: 3, pure_getters: true, unsafe: true, unsafe_arrows: true, hoist_funs: true },
    // A page may be served in any encoding.
    format: { ascii_only: true },
  });
  return reorder(code);
}
