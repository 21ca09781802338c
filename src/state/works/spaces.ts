// This file finds the spaces that a work covers.
import { isSameFloor, spacesInBox } from "../../foundry/grid.js";
import { floorOf } from "../../foundry/regions.js";
import { isOnLevel, type Spot } from "../../foundry/versions.js";
import { jointsOf } from "../../geometry/centre-line.js";
import { type Course, courseAmong, courseThrough } from "../../geometry/course.js";
import { boundsOf, contains, distanceToOutline, type Point, type Ring } from "../../geometry/plane.js";
import { LIMITS } from "../../rules/limits.js";
import { memoized } from "../derived.js";
import { isOurRegion, laidLine } from "./footprint.js";
import type { Work } from "./work.js";

/** A Region whose bounds hold more spaces than this is not searched space by space. */
const MOST_SEARCHED = 10_000;

export function spacesWithin(scene: Scene, outline: Ring[]): Point[] {
  const bounds = boundsOf(outline.flat());
  if (bounds.width * bounds.height > MOST_SEARCHED * scene.grid.size ** 2) return [];
  return spacesInBox(scene, bounds).filter((space) => contains(outline, space));
}

/**
 * Computes the spaces that a work runs through. If the GM drew the Region between spaces, without a grid or very large,
 * the course follows the Region's centre line.
 */
function trace(work: Work): Course {
  const { scene, outline } = work;
  const line = laidLine(work);
  if (line) return courseThrough(line);
  const { size, isGridless } = scene.grid;
  const within = isGridless && !isOurRegion(work.region) ? [] : spacesWithin(scene, outline);
  const spaces = within.filter((space) => distanceToOutline(space, outline) > 1);
  const fillsSpaces = spaces.length > 0 && spaces.length <= LIMITS.area;
  return courseAmong(
    fillsSpaces ? spaces.map((space) => ({ ...space, width: size })) : jointsOf(scene.grid, outline),
    outline,
  );
}

export const courseOf = memoized(trace);

/** Returns whether something at this height and level is on the ground that the work stands on. */
export const isOnGroundOf = (
  { scene, region }: Work,
  { elevation, level }: Pick<Spot, "elevation" | "level">,
): boolean => isOnLevel(region, level) && isSameFloor(scene, elevation, floorOf(region));
