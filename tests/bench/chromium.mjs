import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The browser that the tests drive: PLINGSIDE_BROWSER, or Chromium on the PATH. */
export const executablePath =
  process.env.PLINGSIDE_BROWSER ??
  ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
