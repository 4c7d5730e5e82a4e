import { expect, test } from "vitest";
import { commandLine, examples, site } from "../support/world";
import { FAULTY } from "./faulty-pages";

test("check prints findings as text and JSON, and fails on an error alone", async () => {
  const url = await site({
    "/error": FAULTY["scope-not-scroller"].html,
    "/silent": FAULTY["no-runtime"].html,
  });
  const { plingside } = await commandLine();
  const [text, json] = await Promise.all([
    plingside("check", `${url}/error`),
    plingside("check", `${url}/silent`, "--json"),
  ]);
  expect(text.stdout).toMatch(/^error scope-not-scroller: .+\n {2}at: {2}#wrapper\n {2}fix: .+\nerrors: 1,/);
  expect(JSON.parse(json.stdout).findings).toMatchObject([
    { rule: "no-runtime", severity: "warning", message: expect.any(String) },
  ]);
  expect([text.status, json.status]).toEqual([1, 0]);
});

test("a sound page passes check, and the rules of the protocol", async () => {
  const [{ plingside }, url] = [await commandLine(), `${await examples()}/todo/`];
  const ended = await Promise.all([
    plingside("check", url, "--json"),
    plingside("check", url, "--json", "--conformance"),
  ]);
  expect(ended.map(({ status, stdout }) => [status, JSON.parse(stdout).findings])).toEqual([
    [0, []],
    [0, []],
  ]);
});
