// This file finds where a wave's tokens arrive.
import { computeTokenCorner, getTokenCentre } from "../../foundry/grid.js";
import { getFloorElevation, isWithinHeight } from "../../foundry/regions.js";
import { getTokenPlacement } from "../../foundry/tokens.js";
import { findLowestLevel, findTokenLevel, isOnLevel, listLevelIds, type Spot } from "../../foundry/versions.js";
import { blocksMovement, getWallSegment, listWallsOnLevel } from "../../foundry/walls.js";
import { isClearOfWalls, listSegmentsNear } from "../../geometry/clearance.js";
import {
  buildBoxAround,
  computeBounds,
  containsPoint,
  findNearest,
  getBoxCentre,
  growBox,
  measureDistanceToShape,
  overlaps,
  type Point,
  type Segment,
} from "../../geometry/plane.js";
import { sum } from "../../rules/arithmetic.js";
import { groupBy } from "../../rules/group-by.js";
import { listPcs } from "../characters/identity.js";
import { computeBlockOutline, computeMapBlock, getOffsetSpace } from "./blocks.js";
import { findTakenSpaces, listSpacesFilledAt, type TakenSpaces } from "./free-spaces.js";
import type { Zone } from "./sitrep.js";
import { listZoneReaches, WALL_THICKNESS } from "./zone-reach.js";

/** An area is a zone, or a strip at the edge of the map, which has no Region. */
export type ArrivalArea = Pick<Zone, "outline" | "bounds"> & Partial<Pick<Zone, "region">>;

const LEAST_OVERFLOW_STEPS = 6;

/** When an area is full, the remaining tokens are placed up to this many steps outside it. A crowd needs more room. */
const countOverflowSteps = (tokens: TokenDocument[]): number =>
  Math.max(LEAST_OVERFLOW_STEPS, Math.ceil(2 * Math.sqrt(sum(tokens.map(({ width, height }) => width * height)))));

/** These are the obstacles and open spaces around an area on one level. `taken` grows as the tokens arrive. */
interface Ground {
  walls: Segment[];
  reaches: Point[][];
  taken: TakenSpaces;
}

function surveyGround(scene: Scene, area: ArrivalArea, level: string | undefined, arriving: TokenDocument[]): Ground {
  const largest = Math.max(...arriving.flatMap(({ width, height }) => [width, height]));
  const steps = countOverflowSteps(arriving);
  const box = growBox(area.bounds, (steps + largest + 1) * scene.grid.size);
  const walls = listSegmentsNear(listWallsOnLevel(scene, level).filter(blocksMovement).map(getWallSegment), box);
  return { walls, reaches: listZoneReaches(scene, area, walls, steps), taken: findTakenSpaces(scene, level, arriving) };
}

/**
 * Yields the spaces that have room for a token of this shape, with the best first. A space that has no room never gets
 * any, so one pass serves all the tokens of a shape. Ruling: where walls divide an area, a wave arrives in the largest
 * part and then beside that part, so that it stays together.
 */
function* findSpacesWithRoom(
  scene: Scene,
  area: ArrivalArea,
  token: TokenDocument,
  ground: Ground,
): Generator<Point, undefined> {
  const { walls, reaches, taken } = ground;
  const isInside = (filled: Point[]): boolean => filled.every((point) => containsPoint(area.outline, point));
  for (const reach of reaches) {
    for (const mustBeInside of [true, false]) {
      for (const space of reach) {
        if (mustBeInside && !overlaps(area.bounds, buildBoxAround(space, scene.grid.size))) continue;
        const filled = listSpacesFilledAt(scene, token, space);
        const fits = taken.areFree(filled) && (!mustBeInside || isInside(filled));
        if (fits && isClearOfWalls([space, ...filled], walls, WALL_THICKNESS)) yield space;
      }
    }
  }
}

/** A token stays on its own level if the area is there too. */
function findArrivalLevel({ region }: ArrivalArea, token: TokenDocument): string | undefined {
  const level = findTokenLevel(token);
  return !region || isOnLevel(region, level) ? level : (findLowestLevel(region)?.id ?? listLevelIds(region)[0]);
}

/** A flier that waits in the air also arrives in the air, provided that the zone reaches that height. */
function getArrivalElevation({ region }: ArrivalArea, token: TokenDocument): number {
  const { elevation, level } = getTokenPlacement(token);
  if (!region) return elevation;
  const floor = getFloorElevation(region);
  return isOnLevel(region, level) && elevation >= floor && isWithinHeight(region, elevation) ? elevation : floor;
}

/**
 * Finds a spot for each token that is wholly inside the area, free, and nearest to its middle. If there is no such
 * spot, the nearest one with room is used that can be walked to from the area. If there is none of those either, the
 * token shares the space nearest to the middle.
 */
export function findArrivalSpots(scene: Scene, area: ArrivalArea, tokens: TokenDocument[]): Map<TokenDocument, Spot> {
  const largestFirst = tokens.toSorted((a, b) => b.width * b.height - a.width * a.height);
  const spots = new Map<TokenDocument, Spot>();
  for (const [level, arriving] of groupBy(largestFirst, (token) => findArrivalLevel(area, token))) {
    const ground = surveyGround(scene, area, level, tokens);
    const searches = new Map<string, Generator<Point, undefined>>();
    for (const token of arriving) {
      const { width, height, shape } = getTokenPlacement(token);
      const key = [width, height, shape].join();
      const search = searches.get(key) ?? findSpacesWithRoom(scene, area, token, ground);
      searches.set(key, search);

      const space = search.next().value ?? ground.reaches[0]?.[0] ?? getBoxCentre(area.bounds);
      ground.taken.add(listSpacesFilledAt(scene, token, space));
      spots.set(token, {
        ...computeTokenCorner(token, space),
        elevation: getArrivalElevation(area, token),
        ...(level !== findTokenLevel(token) && { level }),
      });
    }
  }
  return spots;
}

/**
 * Ruling: tokens that are made for a wave without a zone arrive along the edge of the map that is farthest from the
 * PCs.
 */
export function findFarEdge(scene: Scene): ArrivalArea {
  const { start, columns, rows } = computeMapBlock(scene);
  const edges = [
    { start: getOffsetSpace(scene, start, columns - 1, 0), columns: 1, rows },
    { start, columns: 1, rows },
    { start, columns, rows: 1 },
    { start: getOffsetSpace(scene, start, 0, rows - 1), columns, rows: 1 },
  ].map((block) => [computeBlockOutline(scene, block)]);
  const pcs = listPcs(scene).flatMap(({ token }) => (token ? getTokenCentre(scene, token) : []));
  const outline = findNearest(edges, (edge) => -sum(pcs.map((pc) => measureDistanceToShape(pc, edge)))) ?? [];
  return { outline, bounds: computeBounds(outline.flat()) };
}
