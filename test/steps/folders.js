import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** Writes `files` under `root`: an object as JSON, and null not at all. */
export function write(root, files) {
  for (const [file, content] of Object.entries(files)) {
    if (content === null) continue;
    mkdirSync(dirname(join(root, file)), { recursive: true });
    writeFileSync(join(root, file), typeof content === "string" ? content : JSON.stringify(content));
  }
  return root;
}

/** A folder that lasts for one test. Its name has a space, as many a GM's does. */
export function folderWith(files = {}) {
  const root = mkdtempSync(join(tmpdir(), "dig in-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return write(root, files);
}

export const MANIFEST = {
  id: "dig-in",
  version: "1.2.3",
  license: "LICENSE",
  esmodules: ["module.js"],
  styles: ["module.css"],
  languages: [{ path: "lang/en.json" }],
};

export const BUILT = { "module.json": MANIFEST, LICENSE: "", "module.js": "", "module.css": "", "lang/en.json": {} };
