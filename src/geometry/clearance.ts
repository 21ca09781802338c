// This file tests whether walls cut through a group of points.
import {
  type Box,
  computeBounds,
  crosses,
  growBox,
  measureDistanceToSegment,
  overlaps,
  type Point,
  type Segment,
} from "./plane.js";

export const listSegmentsNear = (segments: Segment[], box: Box): Segment[] =>
  segments.filter((segment) => overlaps(box, computeBounds(segment)));

/** Returns whether no wall runs between two of the points, or passes closer than `clearance` to one of them. */
export function isClearOfWalls(points: Point[], walls: Segment[], clearance: number): boolean {
  const touches = (wall: Segment, point: Point): boolean => measureDistanceToSegment(point, wall) < clearance;
  return !listSegmentsNear(walls, growBox(computeBounds(points), clearance)).some((wall) =>
    points.some(
      (point, index) => touches(wall, point) || points.slice(index + 1).some((other) => crosses(wall, [point, other])),
    ),
  );
}
