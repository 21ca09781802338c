import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { unzipSync } from "fflate";
import { readJson, Stop } from "./files.js";

const ID = "dig-in";

const isFolder = (path) => existsSync(path) && statSync(path).isDirectory();

function dataFolder(folder) {
  if (!isFolder(folder)) throw new Stop(`There is no folder at ${folder}.`);
  if (isFolder(join(folder, "Data"))) return join(folder, "Data");
  if (basename(folder) === "Data") return folder;
  throw new Stop(
    `${folder} holds no Data folder. Give Foundry's User Data Path: the folder that holds Config and Data.`,
  );
}

function holdsDigIn(target) {
  try {
    return readJson(target, "module.json").id === ID;
  } catch {
    return false;
  }
}

function whyKeep(target) {
  const entry = lstatSync(target, { throwIfNoEntry: false });
  if (!entry) return null;
  if (!entry.isDirectory()) return "is a link or a file";
  if ([".git", "package.json"].some((name) => existsSync(join(target, name)))) return "holds source code";
  return holdsDigIn(target) || readdirSync(target).length === 0 ? null : "holds something other than Dig In";
}

/** Unpacks `zip` into the modules of the Foundry whose data is in `folder`, and returns where. */
export function install(zip, folder) {
  const data = dataFolder(resolve(folder));
  const target = join(data, "modules", ID);
  const reason = whyKeep(target);
  if (reason) throw new Stop(`${target} ${reason}, so it was left alone. Move it away and try again.`);

  const files = unzipSync(readFileSync(zip));
  mkdirSync(dirname(target), { recursive: true });
  // Unpacked beside the earlier copy, which a full disk then leaves whole.
  const staging = mkdtempSync(`${target}-`);
  try {
    for (const [file, bytes] of Object.entries(files)) {
      mkdirSync(dirname(join(staging, ID, file)), { recursive: true });
      writeFileSync(join(staging, ID, file), bytes);
    }
    rmSync(target, { recursive: true, force: true });
    renameSync(join(staging, ID), target);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
  return target;
}
