// This file measures how far one token is from another, and tells whether a wall is between them.
import {
  ADJACENT_DISTANCE,
  type Body,
  getTokenBody,
  measureGapInHeight,
  measureSpacesBetween,
  ROUNDING_TOLERANCE,
} from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { isSameLevel, mayBeOnLevel } from "../../foundry/levels.js";
import { getTokenPlacement, type Placement } from "../../foundry/tokens.js";
import { areOpaqueTogether, blocksMovement, getWallSegment, isWorkWall } from "../../foundry/walls.js";
import { computeBounds, crosses, overlaps, type Segment } from "../../geometry/plane.js";
import { listRaisedTokens } from "../siege/towers.js";

/** A fighter is a token with its place on the map, which is read once for a whole volley. */
export interface Fighter {
  token: TokenDocument;
  placement: Placement;
  body: Body;
}

export function toFighter(scene: Scene, token: TokenDocument): Fighter {
  const placement = getTokenPlacement(token);
  return { token, placement, body: getTokenBody(scene, token, placement) };
}

/** Returns a distance in whole spaces, in which everything that is adjacent is 1 away. */
export const countSpacesBetween = (scene: Scene, a: Body, b: Body): number =>
  Math.max(1, Math.ceil(measureSpacesBetween(scene, a, b) - ADJACENT_DISTANCE + 1));

/** Ruling: the range is the greater of the distance along the ground and the difference in height. */
export function measureRange(scene: Scene, a: Fighter, b: Fighter): number {
  const height = Math.floor(measureGapInHeight(scene, a.placement, b.placement) + ROUNDING_TOLERANCE) + 1;
  return Math.max(height, countSpacesBetween(scene, a.body, b.body));
}

/**
 * Returns a function that tells whether an attack can pass from one of these fighters to another. Any line between two
 * of their spaces will do. Ruling: whoever is on a watchtower sees, and is seen, over the walls of works.
 */
export function createLineOfFireTest(
  scene: Scene,
  fighters: Fighter[],
): (attacker: Fighter, target: Fighter, isMelee: boolean) => boolean {
  const area = computeBounds(fighters.flatMap(({ body }) => body.points));
  const walls = scene.walls.contents
    .map((wall) => ({ wall, segment: getWallSegment(wall) }))
    .filter(({ segment }) => overlaps(area, computeBounds(segment)));
  const raised = new Set(listRaisedTokens(scene).map(({ token }) => token));

  return (attacker, target, isMelee) => {
    const { level } = attacker.placement;
    const seesOverWorks = raised.has(idOf(attacker.token)) || raised.has(idOf(target.token));
    function isClear(line: Segment): boolean {
      const crossed = walls
        .filter(({ wall, segment }) => crosses(segment, line) && mayBeOnLevel(wall, level))
        .flatMap(({ wall }) => (seesOverWorks && isWorkWall(wall) ? [] : wall));
      return !areOpaqueTogether(crossed) && !(isMelee && crossed.some(blocksMovement));
    }
    return (
      isSameLevel(level, target.placement.level) &&
      attacker.body.points.some((from) => target.body.points.some((to) => isClear([from, to])))
    );
  };
}
