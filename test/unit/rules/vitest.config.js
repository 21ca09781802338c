import { defineConfig } from "vitest/config";

// For `npm run mutate`, which asks whether these tests alone notice a broken rule.
export default defineConfig({ test: { include: ["test/unit/rules/*.test.js"], testTimeout: 60_000 } });
