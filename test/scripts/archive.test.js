import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { writeArchive } from "../../scripts/package/archive.js";
import { readJson } from "../../scripts/package/files.js";
import { BUILT, folderWith, MANIFEST } from "../steps/folders.js";

const repository = "https://example.com/owner/name";

function project(files = {}) {
  const root = folderWith({ "package.json": { version: "1.2.3" }, ...files });
  const built = folderWith({ ...BUILT, "types/index.d.ts": "", "module.zip": "an earlier zip" });
  const zip = join(built, "module.zip");
  return {
    built,
    zip,
    pack: (release) => writeArchive(root, built, release),
    unzip: () => unzipSync(readFileSync(zip)),
  };
}

test("the zip has the manifest at its top, and neither types nor an earlier zip", () => {
  const { pack, unzip } = project();
  pack();
  expect(Object.keys(unzip()).sort()).toEqual(Object.keys(BUILT).sort());
  expect(JSON.parse(strFromU8(unzip()["module.json"]))).toEqual(MANIFEST);
});

test("a release has its repository's addresses in both copies of the manifest", () => {
  const { pack, unzip, built } = project();
  pack({ tag: "v1.2.3", repository });
  expect(readJson(built, "module.json")).toEqual({
    ...MANIFEST,
    url: repository,
    manifest: "https://example.com/owner/name/releases/latest/download/module.json",
    download: "https://example.com/owner/name/releases/download/v1.2.3/module.zip",
    readme: "https://example.com/owner/name/blob/v1.2.3/README.md",
    changelog: "https://example.com/owner/name/blob/v1.2.3/CHANGELOG.md",
    bugs: "https://example.com/owner/name/issues",
  });
  expect(JSON.parse(strFromU8(unzip()["module.json"]))).toEqual(readJson(built, "module.json"));
});

test.each([
  ["a gap", { "src/a.ts": 't("A.b"); asset("wire")' }, {}, /DIGIN\.A\.b.*\n.*assets\/wire\.svg/],
  ["another version in package.json", { "package.json": { version: "1.2.4" } }, {}, "package.json says 1.2.4"],
  ["another version in the tag", {}, { tag: "v2.0.0", repository }, "tag v2.0.0 says 2.0.0"],
  ["a tag without a repository", {}, { tag: "v1.2.3" }, "needs both"],
])("%s stops the packaging and leaves no zip", (_, files, release, message) => {
  const { pack, zip } = project(files);
  expect(() => pack(release)).toThrow(message);
  expect(existsSync(zip)).toBe(false);
});
