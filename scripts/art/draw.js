// Redraws assets/*.svg. src/sync/works/art/pieces.ts places them.
import { writeFileSync } from "node:fs";
import { reseed } from "./brushes.js";
import damage from "./damage.js";
import earthworks from "./earthworks.js";
import entrance from "./entrance.js";
import fittings from "./fittings.js";
import gate from "./gate.js";
import icons from "./icons.js";
import cannon from "./maps/cannon.js";
import farm from "./maps/farm.js";
import village from "./maps/village.js";
import masonry from "./masonry.js";
import objectives from "./objectives.js";
import obstacles from "./obstacles.js";
import palisade from "./palisade.js";
import plots from "./plots.js";
import spikes from "./spikes.js";
import stakes from "./stakes.js";
import tower from "./tower.js";
import walls from "./walls.js";

for (const [name, draw] of Object.entries({
  ...earthworks,
  ...fittings,
  ...objectives,
  ...walls,
  ...plots,
  ...damage,
  ...entrance,
  ...gate,
  ...masonry,
  ...obstacles,
  ...palisade,
  ...spikes,
  ...stakes,
  ...tower,
  ...icons,
  ...farm,
  ...cannon,
  ...village,
})) {
  reseed(name);
  writeFileSync(new URL(`../../assets/${name}.svg`, import.meta.url), draw());
}
