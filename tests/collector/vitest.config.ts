import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/collector/*.check.ts"],
    testTimeout: 120_000,
    expect: { poll: { timeout: 15_000 } },
  },
});
