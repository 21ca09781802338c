// Foundry rasterises each SVG file by itself, so the file needs a size and must not depend on anything outside it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn } from "./files.js";

function findFlaws(svg) {
  const targets = [...svg.matchAll(/(?:href="|url\()([^")]*)/g)].map(([, target]) => target);
  const outside = targets.filter((target) => target[0] !== "#" || !svg.includes(`id="${target.slice(1)}"`));
  return [
    ...(/^<svg [^>]*width="\d+" height="\d+" viewBox="0 0 \d+ \d+"/.test(svg) ? [] : ["has no size"]),
    ...(svg.match(/<(text|script|image|style)|NaN|undefined/g) ?? []).map((text) => `contains ${text}`),
    ...outside.map((target) => `needs ${target}`),
  ];
}

export const flawsInArt = (root) =>
  filesIn(join(root, "assets")).flatMap((file) =>
    findFlaws(readFileSync(join(root, "assets", file), "utf8")).map((flaw) => `assets/${file} ${flaw}`),
  );
