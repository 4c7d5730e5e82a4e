import { expect, test } from "vitest";
import { browserForFile } from "../runtime/support";
import { call, entries, sendAndAllow, sidePanel, site } from "../support/world";
import { offered, script } from "./support";

/** A surface with an allow-list and a dialog of its own, in the markup that would otherwise be attached to. */
const shop = `<title>Shop</title><main data-pling-scope="orders"></main><dialog><form method="dialog"><button value="yes">Yes</button></form></dialog>
<script type="module">
  import { bridge } from "/bridge.js";
  const dialog = document.querySelector("dialog");
  window.ran = [];
  const surface = { async handle({ protocol, id, method, capability }) {
    const refund = { id: "refund", description: "Refund the order", effect: "destructive", approval: "always" };
    if (method === "describe") return { protocol, id, ok: true, result: { capabilities: [refund], context: { state: { refunds: ran.length } } } };
    if (capability === "crash") throw new Error("card 4111");
    if (capability !== "refund") return { protocol, id, ok: false, error: { code: "CAPABILITY_NOT_EXPOSED", message: "No" } };
    dialog.showModal();
    await new Promise((closed) => (dialog.onclose = closed));
    return { protocol, id, ok: true, result: { refunds: ran.push(id) } };
  } };
  window.undo = bridge(surface, { app: "shop" });
</script>`;

const pages = { "/": shop, "/bridge.js": await script("runtime/bridge.ts") };
const { visit } = browserForFile(pages);

test("the agent completes a task through the bridge, and only the page asks", async () => {
  const { page, panel, model } = await sidePanel(await site(pages));
  model.will(call("refund"), "Refunded.");
  const outcome = await sendAndAllow(panel, "Refund the order");
  await panel.getByText("The page is asking you to confirm").waitFor();
  expect(await page.evaluate("ran")).toEqual([]);
  await page.getByRole("button", { name: "Yes" }).click();
  expect(await outcome()).toBe("done");
  expect(offered(model)).toEqual(["refund"]);
  expect(await page.evaluate("ran")).toHaveLength(1);
  expect(await entries(panel, "question").count()).toBe(1);

  // The page has offered a surface, so taking it back does not open it to attaching.
  await page.evaluate("undo()");
  await panel.getByText("This page declares no actions").waitFor();
});

test("the allow-list holds, an invoke that waited too long never starts, and an error stays in the page", async () => {
  const { page, errors, read, invoke, refusal, describe } = await visit("/");
  expect(await read("client.announcements")).toMatchObject([{ app: "shop", confirms: "page" }]);
  expect((await invoke("wipe", {}, { approved: true })).error.code).toBe("CAPABILITY_NOT_EXPOSED");

  const first = invoke("refund", {}, { approved: true });
  const expiresAt = Date.now() + 200;
  const late = refusal("refund", {}, { expiresAt });
  expect((await describe()).state).toEqual({ refunds: 0 });
  await expect.poll(Date.now).toBeGreaterThan(expiresAt);
  await page.getByRole("button", { name: "Yes" }).click();
  expect([(await first).result, (await late).code]).toEqual([{ refunds: 1 }, "PERMISSION_DENIED"]);

  expect((await invoke("crash")).error).toEqual({
    code: "INTERNAL_ERROR",
    message: "The page's surface threw an error.",
  });
  await expect.poll(() => errors).toEqual(["card 4111"]);
  errors.length = 0;
});
