import { getTokenBody } from "../../foundry/grid.js";
import { idOf } from "../../foundry/ids.js";
import { mayBeOnLevel } from "../../foundry/levels.js";
import { getFloorElevation, getHeightRange, getRegionOutline, isWithinHeight } from "../../foundry/regions.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { findTokenLevel, isOnLevel, listLevelIds, UNRESTRICTED } from "../../foundry/versions.js";
import { getWallSegment, isWorkWall } from "../../foundry/walls.js";
import {
  findNearest,
  interpolatePoint,
  listEdges,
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
  return work.scene.walls
    .filter((wall) => !isWorkWall(wall))
    .flatMap((wall) => {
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

/** A barricade has the id of its wall, which is null in a house that is drawn without doors or windows. */
export interface Barricade {
  wall: string | null;
  edges: Segment[];
  regions: RegionDocument[];
  document?: WallDocument;
}

/** Lists a house's barricades, including those that are breached. Without openings, the whole outline is one. */
export function listHouseBarricades(work: SeenWork): Barricade[] {
  if (!hasBuilt(work, "barricades")) return [];
  if (listOpenings(work).length === 0) return [{ wall: null, edges: listEdges(work.outline), regions: [work.region] }];
  return listBarricades(work).map(({ id, segment, regions, wall }) => ({
    wall: id,
    edges: [segment],
    regions,
    document: wall,
  }));
}

/** Measures the distance in pixels from a token to a barricade. The result is Infinity if it is out of reach. */
export function measureReachToBarricade(scene: Scene, token: TokenDocument, barricade: Barricade): number {
  const { edges, regions, document } = barricade;
  const { points, width } = getTokenBody(scene, token);
  const gap = Math.min(...points.flatMap((point) => edges.map((edge) => measureDistanceToSegment(point, edge))));
  const isLevel =
    (!document || mayBeOnLevel(document, findTokenLevel(token))) &&
    regions.some((storey) => isLevelWith(scene, token, storey));
  return isLevel && gap <= (width / 2 + 0.3) * scene.grid.size ? gap : Infinity;
}

/** Returns the nearest barricade that still stands within a token's reach. */
export function findReachableBarricade(work: SeenWork, token: TokenDocument): Barricade | undefined {
  const measureGap = (barricade: Barricade): number => measureReachToBarricade(work.scene, token, barricade);
  return findNearest(
    listHouseBarricades(work).filter(
      (barricade) => !work.breached.has(barricade.wall) && measureGap(barricade) < Infinity,
    ),
    measureGap,
  );
}
