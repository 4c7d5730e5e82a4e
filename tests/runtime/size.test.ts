import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";

test("dist/pling.js is at most 42 KiB gzipped", () => {
  expect(gzipSync(readFileSync("dist/pling.js")).length).toBeLessThanOrEqual(42 * 1024);
});
