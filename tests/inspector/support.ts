import type { Page } from "playwright-core";
import { press } from "../support/world";

/** Opens the inspector as the side panel does, and allows the site. */
export async function openInspector(browser, page: Page) {
  const panel = await browser.openPanel(page);
  await press(panel, "Settings");
  const opened = browser.context.waitForEvent("page");
  await panel.getByRole("button", { name: /^Inspector/ }).click();
  const inspector: Page = await opened;
  await press(inspector, "Allow this site");
  return { panel, inspector };
}

export const lines = (inspector, kind: string) => inspector.locator(`.line[data-kind="${kind}"]`);

export const line = (inspector, name: string) =>
  inspector.locator(".line").filter({ has: inspector.getByText(name, { exact: true }) });

export const namesOf = (locator) => locator.locator(".name").allInnerTexts();
