import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

export const gzipped = (content) => gzipSync(content, { level: 9 }).length;

/** The bytes that a visitor has fetched by each stage, and those of the Chinese words and the runtime. */
export function inPageSizes() {
  const sizeOf = (pattern) =>
    readdirSync("dist/in-page", { recursive: true })
      .filter((name) => pattern.test(name))
      .reduce((sum, name) => sum + gzipped(readFileSync(`dist/in-page/${name}`)), 0);
  const closed = sizeOf(/^assistant\.js|chunk-/);
  const opened = closed + sizeOf(/shell-/);
  return {
    closed,
    opened,
    answered: opened + sizeOf(/marked/),
    chinese: sizeOf(/chinese-/),
    runtime: sizeOf(/^pling\.js/),
  };
}
