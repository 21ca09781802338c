import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { afterAll } from "vitest";
import { buildIn } from "../table/headless/build.js";
import { write } from "../unit/package/fixture.js";

/** The folder of an earlier release as it was built, for a table's `dist`. It lasts until the end of the test file. */
export function releaseFolder(commit) {
  const folder = mkdtempSync(join(tmpdir(), "dig-in-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const files = Object.entries(unzipSync(readFileSync(`test/fixtures/release-${commit}.zip`)));
  return write(folder, Object.fromEntries(files.map(([path, bytes]) => [path, Buffer.from(bytes).toString()])));
}

/** An earlier release, for `createTable`. */
export const release = (commit) => buildIn(releaseFolder(commit));
