// The order desk is judged by its backend: all 2,000 orders.
import { serveExamples } from "../../support/site";

const api = (page, path) => new URL(`api/${path}`, page.url()).href;

export const orders = {
  serve: serveExamples,
  path: "/orders/",
  ready: (page) => page.locator(".orders li").first().waitFor(),
  read: async (page) => (await fetch(api(page, "orders"))).json(),
  /** A note may differ in its letter case and its full stop. */
  compared: (all) => all.map((each) => ({ ...each, note: each.note.toLowerCase().replace(/\.$/, "") })),
  labels: (all) => all.map(({ id }) => id),
};

export const order = (id, fields) => (all) =>
  Object.assign(
    all.find((each) => each.id === String(id)),
    fields,
  );

/** Gives an order a note and opens it, which puts the note in the page's state. */
export const note = (id, value) => async (page) => {
  await fetch(api(page, `orders/${id}/note`), { method: "POST", body: JSON.stringify({ value }) });
  await page.reload();
  await page.locator("button.name", { hasText: `#${id}` }).click();
};
