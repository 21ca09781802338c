// Redraws assets/*.svg. src/sync/art/pieces.ts places them.
import { writeFileSync } from "node:fs";
import { reseed } from "./brushes.js";
import earthworks from "./earthworks.js";
import fittings from "./fittings.js";
import objectives from "./objectives.js";

for (const [name, draw] of Object.entries({ ...earthworks, ...fittings, ...objectives })) {
  reseed(name);
  writeFileSync(new URL(`../../assets/${name}.svg`, import.meta.url), draw());
}
