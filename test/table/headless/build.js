// The built module, as the headless table loads it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "../bundle.js";
import { moduleFolder } from "../server.js";

async function readBuild(folder) {
  const read = (path) => readFileSync(join(folder, path), "utf8");
  const manifest = JSON.parse(read("module.json"));
  return {
    manifest,
    script: await bundle(join(folder, manifest.esmodules[0])),
    translations: JSON.parse(read("lang/en.json")),
    /** `path` is as Foundry serves it: modules/<id>/… */
    readText: async (path) => read(path.replace(`modules/${manifest.id}/`, "")),
  };
}

const builds = new Map();

export function buildIn(folder = moduleFolder()) {
  if (!builds.has(folder)) builds.set(folder, readBuild(folder));
  return builds.get(folder);
}
