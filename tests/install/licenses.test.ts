import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { PROGRAM } from "../support/program";

const run = (...command: string[]) =>
  execFileSync(command[0], command.slice(1), { encoding: "utf8", maxBuffer: 1e8 });

test("the licences name every module in the program, and what the extension and the examples bundle", () => {
  const all = run(process.execPath, "scripts/licenses.mjs");
  const modules = [...run("go", "version", "-m", PROGRAM).matchAll(/^\tdep\t(\S+)\t(\S+)/gm)].map(
    ([, path, version]) => `${path} ${version}`,
  );
  expect(modules.length).toBeGreaterThan(10);
  expect(
    [...modules, "The Go standard library", "react-dom ", "@vue/runtime-core "].filter(
      (name) => !all.includes(`=\n${name}`),
    ),
  ).toEqual([]);
  for (const built of ["extension", "extension-firefox"]) {
    const own = readFileSync(`dist/${built}/THIRD-PARTY-LICENSES.txt`, "utf8");
    expect(own).toMatch(/marked.*preact.*Permission is hereby granted/s);
    expect(all).toContain(own);
  }
});
