// Runs the real commands on a copy of the source, so that the build which other tests use is not rewritten.
import { execSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import * as rules from "../../src/rules/index.js";
import { filesIn, readJson } from "../../scripts/package/files.js";
import { folderWith } from "../steps/folders.js";

const NOT_SOURCE = /^(\.(?!npmrc|gitignore)|node_modules$|dist$|reports$|screenshots$)/;
const TSC = `node "${resolve("node_modules/typescript7/bin/tsc")}"`;
const env = {
  ...process.env,
  NODE_ENV: "production",
  npm_config_offline: "true",
  npm_config_update_notifier: "false",
};
const shell = (cwd, command) => execSync(command, { cwd, env, encoding: "utf8", stdio: "pipe" });

let clone;

beforeAll(() => {
  clone = mkdtempSync(join(tmpdir(), "dig-in-"));
  for (const name of readdirSync(".")) if (!NOT_SOURCE.test(name)) cpSync(name, join(clone, name), { recursive: true });
  symlinkSync(resolve("node_modules"), join(clone, "node_modules"), "junction");
});

afterAll(() => rmSync(clone, { recursive: true }));

test("the npm tarball builds itself, and offers dig-in/rules with its types", () => {
  const user = folderWith({
    "package.json": { type: "module" },
    "tsconfig.json": { compilerOptions: { strict: true, module: "nodenext", noEmit: true, types: [] } },
    "use.js": 'import * as rules from "dig-in/rules"; console.log(JSON.stringify(Object.keys(rules)));',
    "use.ts": 'import * as rules from "dig-in/rules"; export const price = rules.BLUEPRINTS.trench;',
    "wrong.txt": 'import * as rules from "dig-in/rules"; export const price = rules.BLUEPRINTS.castle;',
  });
  shell(clone, `npm pack --pack-destination "${user}"`);
  shell(user, `npm install --no-audit --no-fund ./dig-in-${readJson("package.json").version}.tgz`);
  expect(JSON.parse(shell(user, "node use.js")).sort()).toEqual(Object.keys(rules).sort());
  expect(shell(user, TSC)).toBe("");

  cpSync(join(user, "wrong.txt"), join(user, "use.ts"));
  expect(() => shell(user, TSC)).toThrow(expect.objectContaining({ stdout: expect.stringContaining("'castle'") }));
});

test("one command checks the module and installs it in Foundry, without types or the practice table", () => {
  const foundry = folderWith({ "Data/modules/README.txt": "" });
  shell(clone, `npm run install:foundry -- "${foundry}"`);
  const files = filesIn(join(foundry, "Data/modules/dig-in"));
  expect(files).toEqual(
    expect.arrayContaining(["module.json", "module.js", "LICENSE", "NOTICE.md", "assets/wire.svg"]),
  );
  expect(files.filter((file) => /^(types|test)\/|\.zip$/.test(file))).toEqual([]);
});
