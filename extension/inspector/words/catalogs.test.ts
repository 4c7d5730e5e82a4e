// The host's catalogs are checked beside its source, in host/internal/base/phrase.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import browserEn from "../../../assistant/words/messages/browser.en.json";
import browser from "../../../assistant/words/messages/browser.zh-CN.json";
import findings from "./findings.zh-CN.json";

const TEXT = String.raw`(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)')`;

function textsIn(folders: string[], before: string) {
  const files = execFileSync("git", ["ls-files", "-co", "--exclude-standard", ...folders], {
    encoding: "utf8",
  }).split("\n");
  return files
    .filter((file) => /(?<!\.test)\.tsx?$/.test(file))
    .flatMap((file) => [...readFileSync(file, "utf8").matchAll(new RegExp(before + TEXT, "g"))])
    .map(([, double, single]) => single ?? double.replaceAll('\\"', '"'));
}

const slotsOf = (text: string) => [...new Set(text.match(/\{\d+\}/g))].sort();

test("every finding is in Chinese, with all its values", () => {
  const codes = textsIn(["extension/content/probe"], String.raw`(?:phrase\(|message:|fix:)\s*`);
  expect(codes.length).toBeGreaterThan(30);
  expect(codes.filter((code) => !(code in findings))).toEqual([]);
  for (const [code, words] of Object.entries({ ...findings, ...browser }))
    expect(slotsOf(words)).toEqual(slotsOf(code));
});

test("no catalog words a message that is gone", () => {
  const texts = new Set(
    textsIn(["assistant", "extension", "in-page", "protocol", "runtime"], String.raw`(?<=[(,:=|?>\s])`),
  );
  expect(Object.keys({ ...findings, ...browser, ...browserEn }).filter((code) => !texts.has(code))).toEqual(
    [],
  );
});
