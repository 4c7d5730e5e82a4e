// What the panel's tests share, beside ../support.
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect } from "vitest";
import { press } from "../support/world";

const AXE = readFileSync("node_modules/axe-core/axe.min.js", "utf8");

export const composer = (panel: Page) => panel.locator("#composer");

export const button = (panel: Page, name: string | RegExp) => panel.getByRole("button", { name });

/** Waits until an element's text holds these words. */
export const reads = (locator, words: string | RegExp) =>
  expect.poll(() => locator.innerText()).toMatch(words);

export const focused = (panel: Page) =>
  panel.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

/** Fails on any finding of axe-core in light or dark, and on anything wider than the panel. */
export async function expectAccessible(panel: Page) {
  if (!(await panel.evaluate(() => "axe" in window))) await panel.evaluate(AXE);
  for (const colorScheme of ["dark", "light"] as const) {
    await panel.emulateMedia({ colorScheme });
    const only = colorScheme === "dark" && { runOnly: ["color-contrast"] };
    // Naming and sending back all that passed would be most of the work.
    const violations = await panel.evaluate(async (options) => (await window.axe.run(options)).violations, {
      preload: false,
      resultTypes: ["violations"],
      ...only,
    });
    expect(violations.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html}`)).toEqual([]);
  }
  const tooWide = await panel.evaluate(() =>
    [...document.querySelectorAll("body, main, footer")].some((one) => one.scrollWidth > one.clientWidth),
  );
  expect(tooWide).toBe(false);
}

/** Presses a button, and gives the file that it saves. */
export async function downloaded(place, name: string, panel: Page = place) {
  const [download] = await Promise.all([panel.waitForEvent("download"), press(place, name)]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

/** A reply of the model that waits until the test gives it. */
export function heldReply(opening?: string) {
  let give: (reply: unknown) => void;
  const given = new Promise((resolve) => {
    give = resolve;
  });
  const reply = (_request, stream) => {
    if (opening) stream(opening);
    return given;
  };
  return { reply, give };
}

export const taskTexts = (page: Page) => page.locator(".tasks .text").allInnerTexts();

/** A page with one action of each kind that the panel shows differently. `window.ran` lists what ran. */
export const billing = `<title>Billing</title><script src="/pling.js"></script>
<ul data-pling-scope="invoices">
  <li data-pling-record="i1" data-pling-label="Invoice 1041"><button class="send">Send</button></li>
  <li data-pling-record="i2" data-pling-label="Invoice 1042"><button class="send" disabled>Send</button></li>
</ul>
<ul data-pling-scope="customers"><li data-pling-record="c1" data-pling-label="Northwind">Northwind</li></ul>
<button id="pay" onclick="window.paid = true">Pay</button>
<script>
  window.ran = [];
  pling.state("ran", () => ran.length);
  const action = (id, desc, more) => pling.action({ id, desc, run: (input) => void ran.push({ id, ...input }), ...more });
  for (const send of document.querySelectorAll(".send")) pling.tool(send, { id: "send", desc: "Send an invoice" });
  action("note", "Leave a note", { params: [{ name: "text" }] });
  action("credit", "Issue a credit", { confirm: true, params: [{ name: "text" }] });
  action("close_year", "Close the year", { available: () => "Two invoices are unpaid." });
  action("nothing", "Do nothing", { run() {} });
  action("create", "Create an invoice", { params: { type: "object", required: ["code", "amount", "urgent"], properties: {
    code: { type: "string", title: "Code", pattern: "^[A-Z]+$" },
    amount: { type: "number", title: "Amount", minimum: 1 },
    currency: { title: "Currency", enum: ["EUR", "CNY"] },
    due: { type: "string", title: "Due", format: "date" },
    urgent: { type: "boolean", title: "Urgent" },
  } } });
  pling.state("paid", () => !!window.paid);
  pling.tool(pay, { id: "pay", desc: "Pay by card",
    handoff: { reason: "Only you can enter card details.", expect: { check: () => window.paid } } });
</script>`;
