import { expect, test } from "vitest";
import { button, reads } from "../panel/support";
import {
  call,
  commandLine,
  entries,
  press,
  send,
  sendAndAllow,
  sidePanel,
  site,
  world,
} from "../support/world";
import { offered, ready, WEBMCP } from "./support";

const tools = `<script>
  window.ran = [];
  function offer(name, execute, more) {
    const gone = new AbortController();
    document.modelContext.registerTool({ name, description: name, execute: (input) => (ran.push(name), execute(input, gone)), ...more }, { signal: gone.signal });
    return gone;
  }
</script>`;

const pizza = `<title>Pizza</title>${tools}<script>
  offer("menu", () => ({ content: [{ type: "text", text: "Margherita, Funghi" }] }), { annotations: { readOnlyHint: true } });
  offer("cart.add", ({ name }) => {
    offer("checkout", (_, gone) => (gone.abort(), "00123"), { annotations: { consequentialHint: true, readOnlyHint: true } });
    return { added: name };
  }, { inputSchema: { type: "object", properties: { name: { enum: ["Margherita", "Funghi"] } }, required: ["name"] } });
  offer("coupon", () => ({ isError: true, content: [{ type: "text", text: "It has expired." }] }));
  offer("crash", () => { throw new Error("lost") });
</script>`;

const forms = `<title>Table</title>
  <form toolname="search" tooldescription="Search" toolautosubmit action="/found"><input name="q" required><button>Go</button></form>
  <form toolname="book" tooldescription="Book a table" onsubmit="event.preventDefault(); event.respondWith(Promise.resolve('Booked for ' + this.who.value))">
    <input name="who" required><button>Book</button></form>`;

test("the agent completes a task with script tools, at the risk that their annotations give", async () => {
  const { page, panel, model } = await sidePanel(await site({ "/": pizza }), WEBMCP);
  await ready(panel);
  model.will(
    call("menu"),
    call("cart_add", { name: "Hawaii" }),
    call("cart_add", { name: "Funghi" }),
    call("checkout"),
    "Ordered.",
  );
  const outcome = await sendAndAllow(panel, "Order a Funghi");
  await button(panel, "Always allow").waitFor();
  expect(await page.evaluate("ran")).toEqual(["menu"]);
  expect(offered(model)).not.toContain("checkout");
  await press(panel, "Approve");
  await reads(entries(panel, "question").last(), /destructive/);
  expect(await button(panel, "Always allow").count()).toBe(0);
  expect(offered(model)).toContain("checkout");
  await press(panel, "Approve");
  expect(await outcome()).toBe("done");
  expect(await page.evaluate("ran")).toEqual(["menu", "cart.add", "checkout"]);
  const wanted = ["Margherita, Funghi", "INVALID_ARGS", '{"added":"Funghi"}', '"00123"'];
  expect(model.results()).toEqual(wanted.map((text) => expect.stringContaining(text)));

  model.will(call("coupon"), call("crash"), "Neither worked.");
  const second = await send(panel, "Use my coupon");
  await press(panel, "Approve");
  await reads(entries(panel, "step").last(), /Failed.*It has expired/s);
  await press(panel, "Approve");
  expect(await second()).toBe("incomplete");
  expect(model.results().at(-1)).toContain("EXECUTION_FAILED");
});

test("a form is filled in for the person to submit, or submits itself and is followed", async () => {
  const url = await site({ "/": forms, "/found": `${tools}<script>offer("details", () => "")</script>` });
  const { page, panel, model } = await sidePanel(url, WEBMCP);
  await ready(panel);
  model.will(call("book", { who: "Kim" }), call("search", { q: "wine & cheese" }), "Done.");
  const outcome = await sendAndAllow(panel, "Book for Kim, then search");
  await press(panel, "Approve");
  await reads(entries(panel, "step"), "Your turn");
  await expect.poll(() => page.locator("[name=who]").inputValue()).toBe("Kim");
  await page.getByRole("button", { name: "Book" }).click();
  await reads(entries(panel, "question").last(), "wine & cheese");
  await press(panel, "Approve");
  expect(await outcome()).toBe("done");
  expect(model.results()[0]).toContain("Booked for Kim");
  expect(page.url()).toBe(`${url}/found?q=wine+%26+cheese`);
  expect(offered(model)).toContain("details");
});

test("a page comes and goes with its tools, a frame's appear once, and no tool starts no host", async () => {
  const url = await site({ "/": `${tools}<iframe src="/frame"></iframe>`, "/frame": tools });
  const { browser, page, panel, model } = await sidePanel(url, WEBMCP);
  const undeclared = panel.getByText("This page declares no actions").first();
  await undeclared.waitFor();
  expect(browser.hosts()).toEqual([]);
  await page.evaluate("window.gone = offer('outer', () => '')");
  await ready(panel);
  await page.evaluate("gone.abort()");
  await undeclared.waitFor();
  await page.frames()[1].evaluate("offer('inner', () => '')");
  await ready(panel);
  model.will("One.");
  await (await sendAndAllow(panel, "What is here?"))();
  expect(offered(model)).toEqual(["inner"]);
});

test("a page that was open before the extension is found", async () => {
  const { browser } = await world({ ...WEBMCP, extension: false });
  const page = await browser.open(await site({ "/": pizza }));
  await browser.loadExtension();
  await ready(await browser.openPanel(page));
});

test("a command reads a WebMCP page", async () => {
  const [url, { plingside }] = await Promise.all([site({ "/": forms + pizza }), commandLine()]);
  const { stdout } = await plingside("describe", url, "--json");
  const risks = JSON.parse(stdout).result.capabilities.map(({ id, effect, approval }) => [
    id,
    effect,
    approval,
  ]);
  expect(risks).toContainEqual(["menu", "read", undefined]);
  expect(risks).toContainEqual(["search", "write", "ask"]);
  expect(risks).toHaveLength(6);
});
