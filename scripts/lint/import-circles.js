// Finds files in src/ that import each other, directly or through others.
import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import ts from "typescript";
import { filesIn } from "../package/files.js";

/** Imports of types count, and so do those made on demand. */
function importsOf(root, file) {
  const { importedFiles } = ts.preProcessFile(readFileSync(join(root, file), "utf8"), true, true);
  return importedFiles
    .filter(({ fileName }) => /^\..*\.js$/.test(fileName))
    .map(({ fileName }) => posix.join(posix.dirname(file), fileName.replace(/js$/, "ts")));
}

/** Returns each circle as "a → b → a". */
export function importCircles(root) {
  const circles = [];
  const done = new Set();
  function visit(file, path) {
    if (path.includes(file)) circles.push([...path.slice(path.indexOf(file)), file].join(" → "));
    if (path.includes(file) || done.has(file)) return;
    for (const imported of importsOf(root, file)) visit(imported, [...path, file]);
    done.add(file);
  }
  for (const file of filesIn(join(root, "src"))) visit(`src/${file}`, []);
  return circles;
}
