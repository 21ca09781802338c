import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";
import { gapsIn } from "./check.js";
import { filesIn, readJson, Stop } from "./files.js";

export const ZIP = "module.zip";

function checkVersions(root, manifest, tag) {
  const versions = { "package.json": readJson(root, "package.json").version, "module.json": manifest.version };
  if (tag) versions[`tag ${tag}`] = tag.replace(/^v/, "");
  if (new Set(Object.values(versions)).size === 1) return;
  const stated = Object.entries(versions).map(([place, version]) => `${place} says ${version}`);
  throw new Stop(`The versions disagree: ${stated.join(", ")}.`);
}

/** Foundry looks for updates at `manifest`, so that one follows the latest release. */
const addresses = (repository, tag) => ({
  url: repository,
  manifest: `${repository}/releases/latest/download/module.json`,
  download: `${repository}/releases/download/${tag}/${ZIP}`,
  readme: `${repository}/blob/${tag}/README.md`,
  changelog: `${repository}/blob/${tag}/CHANGELOG.md`,
  bugs: `${repository}/issues`,
});

/** Checks the module in `built` and zips it there. A release gives its `tag` and its GitHub `repository` address. */
export function writeArchive(root, built, { tag, repository } = {}) {
  rmSync(join(built, ZIP), { force: true });
  if (!tag !== !repository) throw new Stop("A release needs both --tag and --repository.");
  const manifest = readJson(built, "module.json");
  checkVersions(root, manifest, tag);
  const gaps = gapsIn(root, built);
  if (gaps.length > 0) throw new Stop(["The module is incomplete:", ...gaps].join("\n  "));

  if (tag) {
    const released = { ...manifest, ...addresses(repository, tag) };
    writeFileSync(join(built, "module.json"), `${JSON.stringify(released, null, 2)}\n`);
  }
  const shipped = filesIn(built).filter((file) => !file.startsWith("types/"));
  const contents = Object.fromEntries(shipped.map((file) => [file, readFileSync(join(built, file))]));
  writeFileSync(join(built, ZIP), zipSync(contents, { level: 9 }));
  return shipped;
}
