import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      { test: { name: "unit", include: ["test/**/*.test.{js,ts}"], exclude: ["test/e2e/**"], testTimeout: 60_000 } },
      {
        test: {
          name: "browser",
          include: ["test/e2e/**/*.test.{js,ts}"],
          testTimeout: 180_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 15_000 } },
          fileParallelism: false,
          sequence: { groupOrder: 1 },
        },
      },
    ],
  },
});
