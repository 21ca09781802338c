import { getTokenBody } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { mayBeOnLevel } from "../../foundry/levels.js";
import { getFloorElevation, getHeightRange, getRegionOutline, isWithinHeight } from "../../foundry/regions.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { findTokenLevel, isOnLevel, listLevelIds, UNRESTRICTED } from "../../foundry/versions.js";
import { getWallSegment } from "../../foundry/walls.js";
import {
  findNearest,
  interpolatePoint,
  measureDistanceToOutline,
  measureDistanceToSegment,
  measureDistanceToShape,
  type Ring,
  type Segment,
} from "../../geometry/plane.js";
import { readOriginalValues } from "./alterations.js";
import { hasBuilt, type SeenWork } from "./work.js";

export interface HouseWall {
  id: string;
  wall: WallDocument;
  segment: Segment;
  kind: "door" | "window" | "wall";
  outer: boolean;
  /** This is the outline of the first storey that the wall belongs to. */
  storey: Ring[];
  /** These are the Regions of all the storeys that the wall belongs to. */
  regions: RegionDocument[];
}

/** A wall counts as running along an outline if it is within this many spaces of it. */
export const WALL_REACH = 0.45;

/** Foundry's own tools draw a window as a wall that lets sight through, either always or from close by. */
const WINDOW_SIGHTS: unknown[] = [UNRESTRICTED, 30];

/**
 * Classifies a wall by its values from before Dig In altered it. A secret door counts as the wall that it seems to be.
 */
function getWallKind(wall: WallDocument): HouseWall["kind"] {
  if (wall.door === CONST.WALL_DOOR_TYPES.DOOR) return "door";
  const { sight, move } = { sight: wall.sight, move: wall.move, ...readOriginalValues(wall) };
  return WINDOW_SIGHTS.includes(sight) && move !== UNRESTRICTED ? "window" : "wall";
}

/** Lists the scene's walls that are inside the house or along its outline. */
export function listHouseWalls(work: SeenWork): HouseWall[] {
  const outlines = work.regions.map((region) => ({ region, rings: getRegionOutline(region) }));
  const reach = work.scene.grid.size * WALL_REACH;
  return work.scene.walls.contents.flatMap((wall) => {
    const segment = getWallSegment(wall);
    const middle = interpolatePoint(...segment);
    const levels = listLevelIds(wall);
    const storeys = outlines
      .filter(({ region }) => levels.length === 0 || levels.some((level) => isOnLevel(region, level)))
      .filter(({ rings }) => measureDistanceToShape(middle, rings) <= reach);
    // The edge of a small upper storey runs through the middle of the one below.
    const outer = storeys.every(({ rings }) => measureDistanceToOutline(middle, rings) <= reach);
    const storey = storeys[0]?.rings;
    const regions = storeys.map(({ region }) => region);
    return storey ? [{ id: idOf(wall), wall, segment, kind: getWallKind(wall), outer, storey, regions }] : [];
  });
}

export const listOpenings = (work: SeenWork): HouseWall[] =>
  listHouseWalls(work).filter(({ outer, kind }) => outer && kind !== "wall");

/**
 * Lists the doors and windows that are barricaded, or were until they were breached. A breached one stays in the list
 * even if the escape route changes.
 */
export const listBarricades = (work: SeenWork): HouseWall[] =>
  hasBuilt(work, "barricades")
    ? listOpenings(work).filter(({ id }) => !work.links.escape.has(id) || work.breached.has(id))
    : [];

/** Lists the ways in: a house's outer doors or, once it is barricaded, its escape route and its breached openings. */
export const listEntrances = (work: SeenWork): HouseWall[] =>
  listOpenings(work).filter(({ id, kind }) =>
    hasBuilt(work, "barricades") ? work.links.escape.has(id) || work.breached.has(id) : kind === "door",
  );

/**
 * Returns whether the token is within the storey's range of heights. If the storey has no top, the token must be within
 * one space of its floor.
 */
function isLevelWith({ grid }: Scene, token: TokenDocument, storey: RegionDocument): boolean {
  const { elevation } = getTokenPlacement(token);
  const floor = getFloorElevation(storey);
  const hasTop = Number.isFinite(getHeightRange(storey).top);
  const isNearFloor = elevation >= floor - grid.distance / 2 && (hasTop || elevation <= floor + grid.distance);
  return isOnLevel(storey, findTokenLevel(token)) && isWithinHeight(storey, elevation) && isNearFloor;
}

/**
 * Returns the nearest barricade that a token can reach, if there is one. The result's `wall` is null in a house that is
 * drawn without doors or windows.
 */
export function findReachableBarricade(work: SeenWork, token: TokenDocument): { wall: string | null } | undefined {
  if (!hasBuilt(work, "barricades")) return undefined;
  const { points, width } = getTokenBody(work.scene, token);
  const reach = (width / 2 + 0.3) * work.scene.grid.size;
  const isLevel = (storey: RegionDocument): boolean => isLevelWith(work.scene, token, storey);
  if (listOpenings(work).length === 0) {
    const isClose =
      isLevel(work.region) && points.some((point) => measureDistanceToOutline(point, work.outline) <= reach);
    return isClose && !work.breached.has(null) ? { wall: null } : undefined;
  }
  const measureGap = ({ segment }: HouseWall): number =>
    Math.min(...points.map((point) => measureDistanceToSegment(point, segment)));
  const inReach = listBarricades(work)
    .filter(({ wall, regions }) => mayBeOnLevel(wall, findTokenLevel(token)) && regions.some(isLevel))
    .filter((wall) => !work.breached.has(wall.id) && measureGap(wall) <= reach);
  const closest = findNearest(inReach, measureGap);
  return closest && { wall: closest.id };
}
