import { defineConfig } from "vitest/config";

// `make test-release` runs these on dist/release. Their names keep them out of `make test`.
export default defineConfig({
  test: {
    include: ["tests/release/*.release.ts"],
    testTimeout: 900_000,
    expect: { poll: { timeout: 60_000 } },
    env: { PW_CHROMIUM_ATTACH_TO_OTHER: "1" },
  },
});
