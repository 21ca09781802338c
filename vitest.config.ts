import { defineConfig } from "vitest/config";

const unit = { name: "unit", include: ["test/unit/**/*.test.js"], testTimeout: 60_000 };

const headless = {
  name: "headless",
  include: ["test/headless/**/*.test.js"],
  // The files share one bundle of the module. Each test has its own table.
  isolate: false,
  // Its DOM makes much short-lived garbage.
  execArgv: ["--max-semi-space-size=128"],
  testTimeout: 60_000,
  // The headless table is at rest after each step, so there is nothing to wait for.
  expect: { poll: { timeout: 100 } },
};

const browser = {
  name: "browser",
  include: ["test/browser/**/*.test.js"],
  // Each worker's files share one browser. They run after the others, so that the browsers have the processor.
  isolate: false,
  sequence: { groupOrder: 1 },
  testTimeout: 180_000,
  expect: { poll: { timeout: 15_000 } },
};

export default defineConfig(({ mode }) => {
  // `npm run test:in-browser` plays the headless tests in a browser, to show that the two tables agree.
  const alias = [{ find: /^.*\/table-for\.js$/, replacement: `${import.meta.dirname}/test/browser/table-for.js` }];
  const projects =
    mode === "in-browser" ? [{ ...browser, include: headless.include, alias }] : [unit, headless, browser];
  return { test: { maxWorkers: 2, projects: projects.map((test) => ({ test })) } };
});
