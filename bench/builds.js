// The builds that are measured: this checkout's, and an earlier commit's to compare it with.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { moduleFolder } from "../test/table/server.js";

export const THIS_BUILD = { name: "now", dist: moduleFolder() };

function hashOf(commit) {
  try {
    return execFileSync("git", ["rev-parse", "--verify", "--quiet", `${commit}^{commit}`], { encoding: "utf8" }).trim();
  } catch (cause) {
    throw new Error(`This clone has no commit "${commit}".`, { cause });
  }
}

/** Builds it with this checkout's tools, so that only the code differs. The folder is deleted as the run ends. */
export function buildOf(commit) {
  const hash = hashOf(commit);
  const folder = mkdtempSync(join(tmpdir(), "dig-in-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  execFileSync("git", ["archive", "--output", join(folder, "source.tar"), hash]);
  execFileSync("tar", ["-xf", "source.tar"], { cwd: folder });
  symlinkSync(resolve("node_modules"), join(folder, "node_modules"), "junction");
  const vite = resolve("node_modules/vite/bin/vite.js");
  execFileSync(process.execPath, [vite, "build", "--logLevel", "error"], { cwd: folder, stdio: "inherit" });
  return { name: commit, dist: join(folder, "dist") };
}
