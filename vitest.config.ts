import { defineConfig } from "vitest/config";
import { BaseSequencer, type TestSpecification } from "vitest/node";

/** The tests make much short-lived garbage, and V8's helper threads would take time from other workers. */
const execArgv = ["--max-semi-space-size=128", "--single-threaded-gc", "--no-turbo-inlining"];

const unit = { name: "unit", include: ["test/unit/**/*.test.js"], isolate: false, testTimeout: 60_000 };

const headless = {
  name: "headless",
  include: ["test/headless/**/*.test.js"],
  setupFiles: ["test/headless/seed-chance.js"],
  // The files share one bundle of the module. Each test has its own table.
  isolate: false,
  testTimeout: 60_000,
  // The headless table is at rest after each step, so there is nothing to wait for.
  expect: { poll: { timeout: 100 } },
};

/** The audit holds most windows to axe, both themes and the keyboard. It is slow, so it has a command of its own. */
const ACCESSIBILITY_AUDIT = "test/browser/accessibility.test.js";

const browser = {
  name: "browser",
  include: ["test/browser/**/*.test.js"],
  exclude: [ACCESSIBILITY_AUDIT],
  // Each worker's files share one browser.
  isolate: false,
  testTimeout: 180_000,
  expect: { poll: { timeout: 15_000 } },
};

const scripts = { name: "scripts", include: ["test/scripts/**/*.test.js"], testTimeout: 180_000 };

const headlessInBrowser = {
  ...browser,
  include: headless.include,
  alias: [{ find: /^.*\/table-for\.js$/, replacement: `${import.meta.dirname}/test/browser/table-for.js` }],
};

/** These projects are chosen by `npm run test:<mode>`. */
const PROJECTS_BY_MODE: Record<string, object[]> = {
  accessibility: [{ ...browser, include: [ACCESSIBILITY_AUDIT], exclude: [] }],
  "in-browser": [headlessInBrowser],
  scripts: [scripts],
};

/** A project's files run together, because a worker is reused only within one project. */
const PROJECT_ORDER = ["browser", "unit", "headless"];

/** These files start first in their projects, so that no worker is left running one of them alone at the end. */
const SLOW_FILES = /main-job|self-check|every-button|random-play/;

class SlowFilesFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    const isSlow = ({ moduleId }: TestSpecification): number => Number(SLOW_FILES.test(moduleId));
    const rank = ({ project }: TestSpecification): number => PROJECT_ORDER.indexOf(project.name);
    return (await super.sort(files)).sort((a, b) => rank(a) - rank(b) || isSlow(b) - isSlow(a));
  }
}

export default defineConfig(({ mode }) => {
  const projects = PROJECTS_BY_MODE[mode] ?? [unit, headless, browser];
  // Browser tests spend much of their time waiting for frames and timers, so three workers suit two cores.
  return {
    test: {
      maxWorkers: 3,
      sequence: { sequencer: SlowFilesFirst },
      projects: projects.map((project) => ({ test: { ...project, execArgv } })),
    },
  };
});
