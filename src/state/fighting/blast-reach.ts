// This file decides where a blast lands and whom it reaches.
import {
  type Body,
  getBodyAtPoint,
  getNextSpace,
  getTokenBody,
  isOnMap,
  isWithinRadius,
  snapToSpace,
} from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { isSameLevel } from "../../foundry/levels.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import type { Spot } from "../../foundry/versions.js";
import { createSolidWallTest } from "../../foundry/walls.js";
import { offsetPoint, type Point } from "../../geometry/plane.js";
import { clamp } from "../../rules/arithmetic.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import { system } from "../../systems/system.js";
import { isDefeated, isInFight } from "../characters/in-fight.js";
import { findRaisedToken } from "../siege/towers.js";

export interface Blast {
  spot: Spot;
  weapon: Weapon;
  /** The tokens with these ids are left out, although the blast reaches them. */
  except?: string[];
  /** The token with this id set off the trap, and is caught wherever it stands. */
  victim?: string;
  /** The blast is that of the grenade with this id. Without it, a grenade is looked for at the spot. */
  grenade?: string;
}

const RIM_BEARINGS = [0, 45, 90, 135, 180, 225, 270, 315];

/**
 * Without a grid a large token is one circle. Parts around its rim are added, because a wall may hide only its centre.
 */
function listParts({ grid }: Scene, { points, width }: Body): { point: Point; width: number }[] {
  const listRim = (centre: Point): Point[] =>
    width > 1 ? RIM_BEARINGS.map((degrees) => offsetPoint(centre, degrees, ((width - 1) * grid.size) / 2)) : [];
  return [
    ...points.map((point) => ({ point, width })),
    ...points.flatMap(listRim).map((point) => ({ point, width: 1 })),
  ];
}

/**
 * Returns a function that tells whether the blast reaches any part of a body. A part is reached if it is within the
 * radius, and no solid wall lies between it and the centre.
 */
export function createReachTest(scene: Scene, { spot, weapon: { radius } }: Blast): (body: Body) => boolean {
  const centre = getBodyAtPoint(scene, spot);
  // Walls are judged from the very spot, because one can run between it and the middle of its space.
  const isBehindWall = createSolidWallTest(scene, spot, 2 * (radius + 2) * scene.grid.size);
  return (body) =>
    listParts(scene, body).some(
      ({ point, width }) => isWithinRadius(scene, centre, { points: [point], width }, radius) && !isBehindWall(point),
    );
}

export const isWithinBlastHeight = ({ grid }: Scene, { spot, weapon }: Blast, elevation: number): boolean =>
  Math.abs(elevation - spot.elevation) <= (weapon.radius + 0.5) * grid.distance;

/**
 * Returns the elevation at which a blast is measured to a token. Ruling: a weapon that is heavy or comes from above
 * reaches a watchtower's occupant wherever it reaches the tower.
 */
function getExposedElevation(scene: Scene, { spot, weapon }: Blast, token: TokenDocument): number {
  const { elevation } = getTokenPlacement(token);
  const raised = weapon.heavy || weapon.fromAbove ? findRaisedToken(scene, idOf(token)) : undefined;
  return raised?.platform === elevation ? clamp(spot.elevation, raised.ground, raised.platform) : elevation;
}

/** Visible tokens come first, so that what happens to them does not reveal a hidden token. */
export function listCaughtTokens(scene: Scene, blast: Blast): TokenDocument[] {
  const { spot, victim } = blast;
  const except = new Set(blast.except);
  const reaches = createReachTest(scene, blast);
  function isCaught(token: TokenDocument): boolean {
    const isReached =
      isWithinBlastHeight(scene, blast, getExposedElevation(scene, blast, token)) &&
      isSameLevel(spot.level, getTokenPlacement(token).level) &&
      reaches(getTokenBody(scene, token));
    return (isReached || token.id === victim) && isInFight(token) && !system.isMounted(token, isDefeated);
  }
  return scene.tokens
    .filter((token) => !except.has(idOf(token)) && isCaught(token))
    .sort((a, b) => Number(a.hidden) - Number(b.hidden));
}

/**
 * Returns where a weapon lands that scatters by so many spaces on a bearing, and how far it got. Ruling: it stops at
 * the edge of the map and, unless it comes from above, in front of a solid wall.
 */
export function computeScatter(
  scene: Scene,
  { spot: aim, weapon }: Blast,
  degrees: number,
  spaces: number,
): { spot: Spot; scattered: number } {
  const isBehindWall = createSolidWallTest(scene, aim, 2 * (spaces + 1) * scene.grid.size);
  let spot = aim;
  let scattered = 0;
  while (scattered < spaces) {
    const next = getNextSpace(scene, snapToSpace(scene, spot), degrees);
    if (!isOnMap(scene, next) || (!weapon.fromAbove && isBehindWall(next))) break;
    spot = { ...aim, ...next };
    scattered += 1;
  }
  return { spot, scattered };
}
