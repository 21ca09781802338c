import { parseArgs } from "node:util";
import { writeArchive, ZIP } from "./package/archive.js";
import { flawsInArt } from "./package/art.js";
import { run, stopOn } from "./package/files.js";

run(() => {
  const { values } = parseArgs({ options: { tag: { type: "string" }, repository: { type: "string" } } });
  stopOn(flawsInArt("."));
  return `Wrote dist/${ZIP} (${writeArchive(".", "dist", values).length} files) and dist/module.json.`;
});
