import { ADJACENT, bodyAt, bodyOf, ROUNDING, spacesBetween } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { tokensById } from "../../foundry/tokens.js";
import type { Point } from "../../geometry/plane.js";
import { SUMP_METRES } from "../../rules/works/addons.js";
import { system } from "../../systems/system.js";
import { metresPerSpace } from "../scale.js";
import { occupantsOf } from "./occupancy.js";
import { hasBuilt, type Work } from "./work.js";

/** How many spaces from a grenade an occupant can sump it. Undefined if the scene's scale is not known. */
export function sumpReach(scene: Scene): number | undefined {
  if (system.wording().sumpsWhenAdjacent) return ADJACENT;
  const metres = metresPerSpace(scene);
  return metres ? SUMP_METRES / metres + ROUNDING : undefined;
}

export const lacksScale = (work: Work): boolean => hasBuilt(work, "grenade-sumps") && !sumpReach(work.scene);

/** The occupants who can knock a grenade at `point` into a sump. */
export function occupantsNear(work: Work, point: Point): string[] {
  const { scene } = work;
  const reach = hasBuilt(work, "grenade-sumps") && sumpReach(scene);
  if (!reach) return [];
  const sheltered = occupantsOf(work).filter(({ slot }) => slot !== null);
  return tokensById(
    scene,
    sheltered.map(({ token }) => token),
  )
    .filter((token) => spacesBetween(scene, bodyAt(scene, point), bodyOf(scene, token)) <= reach)
    .map(idOf);
}
