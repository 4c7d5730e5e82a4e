import { expect, test } from "vitest";
import { reads } from "../panel/support";
import { barePage } from "../support/bare-page";
import { commandLine, examples, press, site, world } from "../support/world";
import { FAULTY, RESTLESS, SLIPS } from "./faulty-pages";
import { openInspector } from "./support";

const served = Object.fromEntries(Object.entries(FAULTY).map(([rule, { html }]) => [`/${rule}`, html]));

test("every rule has a page that trips it, and names the element, the cause and the fix", async () => {
  const url = await site(served);
  const { browser } = await world({ model: false });
  const page = await browser.open(`${url}/duplicate-id`);
  const { inspector } = await openInspector(browser, page);
  await press(inspector, "Findings");
  const shown = () =>
    inspector
      .locator("[data-rule]")
      .evaluateAll((cards) =>
        cards.map((card) => `${card.dataset.rule} ${card.querySelector("code")?.textContent}`),
      );
  for (const [rule, { at, also = [] }] of Object.entries(FAULTY)) {
    await page.goto(`${url}/${rule}`);
    await expect.poll(shown).toEqual([rule].concat(also).map((one) => `${one} ${at}`));
    await reads(inspector.locator("[data-rule]").first(), /\.\s+Fix: \w.+\.$/);
  }
});

test("check prints findings as text and JSON, fails on an error alone, and invokes nothing", async () => {
  let invoked = 0;
  const watch = `<script>document.addEventListener("pling:request", ({ detail }) =>
    detail.includes('"invoke"') && navigator.sendBeacon("/invoked"))</script>`;
  const url = await site({
    "/error": FAULTY["scope-not-scroller"].html + watch,
    "/restless": RESTLESS + watch,
    "/silent": FAULTY["no-runtime"].html,
    "/invoked": (_request, response) => response.end(`${++invoked}`),
  });
  const { plingside } = await commandLine();

  const text = await plingside("check", `${url}/error`);
  expect(text.stdout).toMatch(/^error scope-not-scroller: .+\n {2}at: {2}#wrapper\n {2}fix: .+\nerrors: 1,/);
  expect(text.status).toBe(1);

  for (const [path, rules] of [
    ["restless", ["needs-collection", "needs-search", "unstable-id"]],
    ["silent", ["no-runtime"]],
  ]) {
    const { status, stdout } = await plingside("check", `${url}/${path}`, "--json");
    const { findings } = JSON.parse(stdout);
    expect(findings.map(({ rule }) => rule).sort()).toEqual(rules);
    expect(findings[0]).toMatchObject({ severity: "warning", message: expect.any(String) });
    expect(status).toBe(0);
  }
  expect(invoked).toBe(0);
});

test("check tells slips from steps that come later, and says what was meant", async () => {
  const { plingside } = await commandLine();
  const { stdout } = await plingside("check", `${await site(SLIPS)}/slips`, "--json");
  const told = JSON.parse(stdout).findings.map(
    ({ severity, message, fix }) => `${severity} ${message} ${fix}`,
  );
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
  const { plingside } = await commandLine();
  const { status, stdout } = await plingside("check", `${await examples()}/${name}/`, "--json");
  expect([status, JSON.parse(stdout)]).toEqual([0, { findings: [] }]);
});

test("our runtime conforms, and one that takes any request does not", async () => {
  const { plingside } = await commandLine();
  const ours = await plingside("check", "--conformance", `${await examples()}/todo/`, "--json");
  expect(JSON.parse(ours.stdout)).toMatchObject({ findings: [], skipped: [] });
  expect(ours.status).toBe(0);

  const lax = await plingside(
    "check",
    "--conformance",
    await site({ "/": barePage("page.invoke = () => ({})") }),
  );
  expect(lax.stdout).toMatch(/^error /m);
  expect(lax.status).toBe(1);
});
