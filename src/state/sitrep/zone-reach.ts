// This file finds the spaces that can be walked to from a zone.
import { isOnMap, listSpacesInBox, snapToSpace } from "../../foundry/grid.js";
import { isClearOfWalls } from "../../geometry/clearance.js";
import { listConnectedGroups, listFloodLayers } from "../../geometry/flood.js";
import {
  containsPoint,
  getBoxCentre,
  measureDistance,
  measureDistanceToShape,
  type Point,
  type Segment,
} from "../../geometry/plane.js";
import { getOffsetSpace, SURROUNDING_OFFSETS } from "./blocks.js";
import type { Zone } from "./sitrep.js";

/** A space whose centre is within this many pixels of a wall is on neither side of it, so no step leads there. */
export const WALL_THICKNESS = 1;

/** Lists the spaces that share a side with this one. A diagonal step could slip between two walls' ends. */
const listSideNeighbours = (scene: Scene, space: Point): Point[] =>
  SURROUNDING_OFFSETS.map(({ columns, rows }) => getOffsetSpace(scene, space, columns, rows)).filter(
    (next) => Math.abs(measureDistance(space, next) / scene.grid.size - 1) < 0.2,
  );

const getSpaceKey = ({ x, y }: Point): string => [Math.round(x), Math.round(y)].join();

/**
 * Returns a function that lists the spaces one step from a space. It gives one object for each space, beginning with
 * those in `starts`. No step leaves the map, because that would lead round a wall that ends at the map's edge.
 */
function createStepLister(scene: Scene, walls: Segment[], starts: Point[]): (space: Point) => Point[] {
  const known = new Map(starts.map((space) => [getSpaceKey(space), space]));
  function getKnownSpace(space: Point): Point {
    const found = known.get(getSpaceKey(space)) ?? space;
    known.set(getSpaceKey(space), found);
    return found;
  }
  return (from) =>
    listSideNeighbours(scene, from)
      .filter(
        (to) => (isOnMap(scene, to) || !isOnMap(scene, from)) && isClearOfWalls([from, to], walls, WALL_THICKNESS),
      )
      .map(getKnownSpace);
}

/**
 * Divides a zone into the parts that the walls cut it into, with the largest first. Each part lists its own spaces from
 * the zone's middle outwards, and then the spaces up to `maxSteps` beyond it, with the shortest walk first.
 */
export function listZoneReaches(
  scene: Scene,
  { outline, bounds }: Pick<Zone, "outline" | "bounds">,
  walls: Segment[],
  maxSteps: number,
): Point[][] {
  const middle = getBoxCentre(bounds);
  const sortNearestFirst = (spaces: Point[]): Point[] =>
    spaces
      .map((space) => ({
        space,
        gap: measureDistanceToShape(space, outline),
        fromMiddle: measureDistance(space, middle),
      }))
      .sort((a, b) => a.gap - b.gap || a.fromMiddle - b.fromMiddle || a.space.y - b.space.y || a.space.x - b.space.x)
      .map(({ space }) => space);
  const inside = listSpacesInBox(scene, bounds).filter((space) => containsPoint(outline, space));
  // A small Region may lie between the centres of spaces.
  const starts = inside.length > 0 ? sortNearestFirst(inside) : [snapToSpace(scene, middle)];
  const listSteps = createStepLister(scene, walls, starts);
  return listConnectedGroups(starts, listSteps).map((part) =>
    listFloodLayers(part, listSteps, maxSteps).flatMap(sortNearestFirst),
  );
}
