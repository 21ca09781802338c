import { defineConfig } from "vitest/config";

// For `npm run mutate`, which asks whether these tests alone notice a broken rule.
export default defineConfig({
  test: {
    include: ["test/unit/rules/*.test.js"],
    // The rules keep no state, so one worker can load them once for all the files.
    isolate: false,
    testTimeout: 60_000,
  },
});
