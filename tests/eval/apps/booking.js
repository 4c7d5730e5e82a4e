// The booking form is judged by its backend's bookings and, where that is the task, by what the form holds.
import { serveExamples } from "../../support/site";

export const booking = {
  serve: serveExamples,
  path: "/booking/",
  ready: (page) => page.locator("#company").waitFor(),
  async read(page) {
    const made = await (await fetch(new URL("/booking/api/bookings", page.url()))).json();
    const form = await page.evaluate(() => Object.fromEntries(new FormData(document.forms[0])));
    return { form, bookings: made.map(({ reference: _, ...rest }) => rest) };
  },
  compared: ({ bookings, ...rest }, { also }) => ({ bookings, also: rest[also] }),
};

export const ALDER = { company: "Alder Labs", email: "events@example.com" };

export const book = (fields) => (state) =>
  state.bookings.push({ layout: "Boardroom", catering: false, ...fields });
export const enter = (fields) => (state) => Object.assign(state.form, fields);

export function inDays(days) {
  const day = new Date();
  day.setDate(day.getDate() + days);
  return day.toLocaleDateString("sv");
}

async function goOn(page, path) {
  await page.getByRole("button", { name: "Continue" }).click();
  await page.waitForURL(`**/booking/${path}`);
}

export async function onRoomPage(page) {
  await page.locator("#company").fill(ALDER.company);
  await page.locator("#email").fill(ALDER.email);
  await goOn(page, "room");
}

export async function onReviewPage(page) {
  await onRoomPage(page);
  await page.locator("#room").selectOption("Workshop");
  await page.locator("#date").fill("2027-04-06");
  await goOn(page, "review");
}
