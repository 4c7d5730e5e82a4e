import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["{protocol,runtime,assistant,extension,examples}/**/*.test.ts"] } },
      {
        test: {
          name: "browser",
          include: ["tests/**/*.test.ts"],
          // The files of one worker share its browsers, and loading Playwright anew for each is slow.
          isolate: false,
          testTimeout: 60_000,
          hookTimeout: 60_000,
          expect: { poll: { timeout: 15_000 } },
          // Without this, Playwright does not list the side panel among the pages.
          env: { PW_CHROMIUM_ATTACH_TO_OTHER: "1" },
        },
      },
    ],
    globalSetup: "tests/support/temporary-folder.ts",
    // One more than two cores, since a test spends about a quarter of its time waiting.
    maxWorkers: 3,
  },
});
