// This file finds where a wave's tokens arrive.
import { computeTokenCorner } from "../../foundry/grid.js";
import { getFloorElevation, isWithinHeight } from "../../foundry/regions.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { findLowestLevel, findTokenLevel, isOnLevel, listLevelIds, type Spot } from "../../foundry/versions.js";
import { blocksMovement, getWallSegment, listWallsOnLevel } from "../../foundry/walls.js";
import { isClearOfWalls, listSegmentsNear } from "../../geometry/clearance.js";
import { containsPoint, getBoxCentre, growBox, type Point, type Segment } from "../../geometry/plane.js";
import { groupBy } from "../../rules/group-by.js";
import { areSpacesFree, listSpacesFilledAt, listTakenSpaces } from "./free-spaces.js";
import type { Zone } from "./sitrep.js";
import { listZoneReaches, WALL_THICKNESS } from "./zone-reach.js";

/** When a zone is full, the remaining tokens are placed up to this many steps outside it. */
const OVERFLOW_STEPS = 6;

/** These are the obstacles and open areas around a zone on one level. `taken` grows as the tokens arrive. */
interface Ground {
  walls: Segment[];
  reaches: Point[][];
  taken: Point[];
}

function surveyGround(scene: Scene, zone: Zone, level: string | undefined, arriving: TokenDocument[]): Ground {
  const largest = Math.max(...arriving.flatMap(({ width, height }) => [width, height]));
  const area = growBox(zone.bounds, (OVERFLOW_STEPS + largest + 1) * scene.grid.size);
  const walls = listSegmentsNear(listWallsOnLevel(scene, level).filter(blocksMovement).map(getWallSegment), area);
  return {
    walls,
    reaches: listZoneReaches(scene, zone, walls, OVERFLOW_STEPS),
    taken: listTakenSpaces(scene, level, arriving),
  };
}

/**
 * Ruling: where walls divide a zone, a wave arrives in the largest part and then beside that part, so that it stays
 * together. If no part has room, the token shares the space nearest to the middle of the largest one.
 */
function findArrivalSpace(scene: Scene, zone: Zone, token: TokenDocument, { walls, reaches, taken }: Ground): Point {
  function hasRoom(space: Point): boolean {
    const filled = listSpacesFilledAt(scene, token, space);
    return areSpacesFree(scene, filled, taken) && isClearOfWalls([space, ...filled], walls, WALL_THICKNESS);
  }
  const isInside = (space: Point): boolean =>
    listSpacesFilledAt(scene, token, space).every((filled) => containsPoint(zone.outline, filled));
  for (const reach of reaches) {
    const found = reach.find((space) => isInside(space) && hasRoom(space)) ?? reach.find(hasRoom);
    if (found) return found;
  }
  return reaches[0]?.[0] ?? getBoxCentre(zone.bounds);
}

/** A token stays on its own level if the zone is there too. */
function findArrivalLevel({ region }: Zone, token: TokenDocument): string | undefined {
  const level = findTokenLevel(token);
  return isOnLevel(region, level) ? level : (findLowestLevel(region)?.id ?? listLevelIds(region)[0]);
}

/** A flier that waits in the air also arrives in the air, provided that the zone reaches that height. */
function getArrivalElevation({ region }: Zone, token: TokenDocument): number {
  const { elevation, level } = getTokenPlacement(token);
  const floor = getFloorElevation(region);
  return isOnLevel(region, level) && elevation >= floor && isWithinHeight(region, elevation) ? elevation : floor;
}

/**
 * Finds a spot for each token that is wholly inside the zone, free, and nearest to the zone's middle. If there is no
 * such spot, the nearest one with room is used that can be walked to from the zone.
 */
export function findArrivalSpots(scene: Scene, zone: Zone, tokens: TokenDocument[]): Map<TokenDocument, Spot> {
  const largestFirst = tokens.toSorted((a, b) => b.width * b.height - a.width * a.height);
  const spots = new Map<TokenDocument, Spot>();
  for (const [level, arriving] of groupBy(largestFirst, (token) => findArrivalLevel(zone, token))) {
    const ground = surveyGround(scene, zone, level, tokens);
    for (const token of arriving) {
      const space = findArrivalSpace(scene, zone, token, ground);
      ground.taken.push(...listSpacesFilledAt(scene, token, space));
      spots.set(token, {
        ...computeTokenCorner(token, space),
        elevation: getArrivalElevation(zone, token),
        ...(level !== findTokenLevel(token) && { level }),
      });
    }
  }
  return spots;
}
