import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";

/** A mistake of the person running the script, to be shown without a stack. */
export class Stop extends Error {}

export function stopOn(problems) {
  if (problems.length > 0) throw new Stop(problems.join("\n"));
}

export function run(script) {
  try {
    console.log(script());
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
    console.error(error.message);
    process.exitCode = 1;
  }
}

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** Every file under `folder`, sorted, relative to it and with forward slashes. */
export function filesIn(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll(sep, "/"))
    .sort();
}
