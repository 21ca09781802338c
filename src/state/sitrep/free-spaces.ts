// This file decides where there is room for a token that Dig In puts on the map.
import { computeTokenCorner, isOnMap, listTokenSpaces } from "../../foundry/grid.js";
import { isSameLevel, mayBeOnLevel } from "../../foundry/levels.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { findTokenLevel } from "../../foundry/versions.js";
import { measureDistance, type Point } from "../../geometry/plane.js";
import { isWall } from "../../rules/works/plan.js";
import { listSections } from "../fighting/sections.js";
import { listWorks } from "../works/works.js";

/**
 * Lists the spaces of a level that hold a wall work, or a token other than those that are `ignored`. Height does not
 * matter, because everything on one level is drawn on the same map, where one token would hide another.
 */
export function listTakenSpaces(scene: Scene, level: string | undefined, ignored: TokenDocument[]): Point[] {
  const tokens = scene.tokens.filter((token) => !ignored.includes(token) && isSameLevel(findTokenLevel(token), level));
  const walls = listWorks(scene).filter(({ plan, region }) => isWall(plan) && mayBeOnLevel(region, level));
  return [
    ...tokens.flatMap((token) => listTokenSpaces(scene, token, getTokenPlacement(token))),
    ...walls.flatMap(listSections).filter(({ state }) => state !== "fallen"),
  ];
}

/** Lists the spaces that a token would fill if it were centred on a point. */
export const listSpacesFilledAt = (scene: Scene, token: TokenDocument, centre: Point): Point[] =>
  listTokenSpaces(scene, token, { ...getTokenPlacement(token), ...computeTokenCorner(token, centre) });

/** Returns whether all the spaces are on the map, and none of them is taken. */
export const areSpacesFree = (scene: Scene, spaces: Point[], taken: Point[]): boolean =>
  spaces.every(
    (space) => isOnMap(scene, space) && taken.every((other) => measureDistance(other, space) > 0.9 * scene.grid.size),
  );
