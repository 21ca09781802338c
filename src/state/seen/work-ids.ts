// The overlay draws the marks of secret works too, such as a trap that has gone off. So these lists have the ids of all
// works. The ids are never shown.
import { idOf } from "../../foundry/ids.js";
import { type Box, growBox, overlaps } from "../../geometry/plane.js";
import { listWorksNear } from "../nearby.js";
import { HAZARD_REACH } from "../works/hazards.js";
import { listWorks } from "../works/works.js";

export const listAllWorkIds = (scene: Scene): string[] => listWorks(scene).map(idOf);

/** Lists the works that could have a mark in an area. A work's hazards and occupants can be a little outside it. */
export function listWorkIdsAround(scene: Scene, area: Box): string[] {
  const surroundings = growBox(area, (HAZARD_REACH + 2) * scene.grid.size);
  return listWorks(scene)
    .filter(({ extent }) => overlaps(extent, surroundings))
    .map(idOf);
}

export const listWorkIdsNear = (token: TokenDocument): string[] => listWorksNear(token).map(idOf);
