// The rules, as the host applies them to real pages. The command and the inspector only show them.
import { expect, test } from "vitest";
import { rigForFile } from "../support/rig";
import { examples, site } from "../support/world";
import { FAULTY, RESTLESS, SLIPS } from "./faulty-pages";

const rig = rigForFile();

async function open(url: string) {
  await rig.person.host("permission/allow", { origin: new URL(url).origin });
  const page = await rig.open(url);
  return { page, ...(await rig.person.listed(page)) };
}

const check = async (tab: number, exercise = true) =>
  (await rig.person.host("inspect/check", { tab, exercise })).findings;

test("every rule has a page that trips it, and names the element, the cause and the fix", async () => {
  const url = await site(
    Object.fromEntries(Object.entries(FAULTY).map(([rule, { html }]) => [`/${rule}`, html])),
  );
  const { page, tab } = await open(`${url}/duplicate-id`);
  for (const [rule, { at, also = [] }] of Object.entries(FAULTY)) {
    await page.goto(`${url}/${rule}`);
    if (rule !== "no-runtime") await rig.person.listed(page);
    const sentence = expect.stringMatching(/\w.+\.$/);
    await expect
      .poll(() => check(tab, false))
      .toMatchObject(
        [rule].concat(also).map((one) => ({ rule: one, element: at, message: sentence, fix: sentence })),
      );
  }
});

test("faults that show only over time are found, and nothing is invoked", async () => {
  const watch = `<script>document.addEventListener("pling:request", ({ detail }) => window.invoked ||= detail.includes('"invoke"'))</script>`;
  const { page, tab } = await open(`${await site({ "/": RESTLESS + watch })}/`);
  const findings = await check(tab);
  expect(findings.map(({ rule }) => rule).sort()).toEqual([
    "needs-collection",
    "needs-search",
    "unstable-id",
  ]);
  expect([findings[0].severity, await page.evaluate("invoked")]).toEqual(["warning", false]);
});

test("slips are told from steps that come later, with what was meant", async () => {
  const { tab } = await open(`${await site(SLIPS)}/slips`);
  const told = (await check(tab)).map(({ severity, message, fix }) => `${severity} ${message} ${fix}`);
  const expected = [
    /^error Step 2 of "slip" .*Write "done"/,
    /^warning Step 3 of "slip" names "publish"/,
    /^error .*\{\{jbo\}\}.*Write \{\{job\}\}/,
    /^error .*data-pling-confrim.*Write data-pling-confirm/,
    /^warning .*data-plng-state.*Write data-pling-state/,
    /^warning .*"eror".*Write "error"/,
    /^warning data-pling-sensitive is "secret"/,
    /^error The confirm of "a" .*Write "always"/,
    /^error "b" has the option "confrim".*Write confirm/,
  ];
  expect(told).toHaveLength(expected.length);
  expect(told).toEqual(expect.arrayContaining(expected.map((pattern) => expect.stringMatching(pattern))));
});

test.each(["todo", "todo-vue", "orders", "booking"])("the %s example is clean", async (name) => {
  const { page, tab } = await open(`${await examples()}/${name}/`);
  if (name === "orders") await page.locator(".orders li").first().waitFor();
  expect(await check(tab)).toEqual([]);
});

test("our runtime conforms", async () => {
  const { key } = await open(`${await examples()}/todo/`);
  expect(await rig.person.host("inspect/conformance", { page: key })).toMatchObject({
    findings: [],
    skipped: [],
  });
});
