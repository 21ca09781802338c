// Redraws assets/*.svg. src/sync/works/art/pieces.ts places them.
import { writeFileSync } from "node:fs";
import { reseed } from "./brushes.js";
import earthworks from "./earthworks.js";
import fittings from "./fittings.js";
import icons from "./icons.js";
import objectives from "./objectives.js";
import plots from "./plots.js";
import walls from "./walls.js";

for (const [name, draw] of Object.entries({
  ...earthworks,
  ...fittings,
  ...objectives,
  ...walls,
  ...plots,
  ...icons,
})) {
  reseed(name);
  writeFileSync(new URL(`../../assets/${name}.svg`, import.meta.url), draw());
}
