import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { filesIn } from "../../scripts/package/files.js";
import { install } from "../../scripts/package/install.js";
import { folderWith, MANIFEST } from "../steps/folders.js";

const HOME = "Data/modules/dig-in";
const INSTALLED = [`${HOME}/lang/en.json`, `${HOME}/module.json`];

function installIn(folder) {
  const zip = join(folderWith(), "module.zip");
  writeFileSync(zip, zipSync({ "module.json": strToU8(JSON.stringify(MANIFEST)), "lang/en.json": strToU8("{}") }));
  return install(zip, folder);
}

test.each(["", "/", "/Data", "/Data/"])("the user data folder may be given as <folder>%s", (ending) => {
  const root = folderWith();
  mkdirSync(join(root, "Data"));
  expect(installIn(root + ending)).toBe(join(root, HOME));
  expect(filesIn(root)).toEqual(INSTALLED);
});

test("an earlier Dig In is replaced whole, and other modules are kept", () => {
  const other = "Data/modules/other/module.json";
  const root = folderWith({ [`${HOME}/module.json`]: MANIFEST, [`${HOME}/old.js`]: "", [other]: {} });
  installIn(root);
  expect(filesIn(root)).toEqual([...INSTALLED, other]);
});

test.each([
  ["a folder that is not there", {}, "nowhere", "There is no folder"],
  ["a file", { "notes.txt": "" }, "notes.txt", "There is no folder"],
  ["a folder without Data", { "Config/options.json": {} }, "", "holds no Data folder"],
  ["another module of that name", { [`${HOME}/module.json`]: { id: "other" } }, "", "other than Dig In"],
  ["a GM's own files", { [`${HOME}/map.png`]: "" }, "", "other than Dig In"],
  ["a clone", { [`${HOME}/module.json`]: MANIFEST, [`${HOME}/.git/HEAD`]: "" }, "", "holds source code"],
])("%s is refused and nothing changes", (_, files, folder, message) => {
  const root = folderWith(files);
  expect(() => installIn(join(root, folder))).toThrow(message);
  expect(filesIn(root)).toEqual(Object.keys(files).sort());
});

test("a developer's link to a build is left alone", () => {
  const root = folderWith({ "Data/modules/README.txt": "", "build/module.json": MANIFEST });
  symlinkSync(join(root, "build"), join(root, HOME), "junction");
  expect(() => installIn(root)).toThrow("is a link");
});
