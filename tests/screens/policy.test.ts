import { expect, test } from "vitest";
import { button, expectAccessible, reads } from "../panel/support";
import { press } from "../support/world";
import { described, SHOP, screensForFile } from "./support";

const open = screensForFile();

const refusal = {
  code: "policy_refused",
  message: "It is blocked, by the policy rule blockedSites in policy.json.",
};
const managed = { off: {}, sources: [{ name: "policy.json", values: {} }] };

test("a forbidden action is shown locked, with the rule, and cannot be chosen", async () => {
  const withheld = [{ id: "ship", description: "Ship an order", refusal }];
  const { panel, composer } = await open({
    answers: { "page/describe": (params) => ({ ...described(params), withheld }) },
  });
  await composer.fill("/ship 1042");
  await reads(
    panel.getByRole("option", { disabled: true }),
    /Ship an order.*organisation does not allow.*policy.json.*Blocked/s,
  );
  await expectAccessible(panel);
  await composer.press("Enter");
  expect(await button(panel, "Run").count()).toBe(0);
});

test.each([
  ["was allowed before", {}],
  ["is new", { "permission/list": { mode: "standard", sites: [] } }],
])("a blocked site that %s is offered nowhere, and never counts as allowed", async (when, answers) => {
  const sharing = { enabled: true, tabs: [], clients: [], program: "plingside" };
  const { panel, composer, called } = await open({
    answers: {
      "policy/get": managed,
      "policy/blocked": { [SHOP]: refusal },
      "sharing/get": sharing,
      ...answers,
    },
  });
  await reads(panel.getByRole("main"), /This site is blocked.*blockedSites/s);
  await expectAccessible(panel);
  await composer.fill("/");
  await reads(panel.locator("footer [data-managed]"), "blockedSites");
  expect([await button(panel, /Allow this site|suggestions/).count(), called("page/describe")]).toEqual([
    0,
    [],
  ]);

  await press(panel, "Settings");
  await button(panel, /^Other agents/).click();
  await reads(panel.getByRole("listitem"), /blockedSites.*Blocked/s);
  expect(await button(panel, "Share").count()).toBe(0);
  await press(panel, "Back");
  await button(panel, "0 sites allowed").click();
  await reads(panel.getByRole("main"), when === "is new" ? "None yet" : /shop.example\s+Blocked/);
});
