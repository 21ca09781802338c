// This file finds the spaces that a work covers.
import { readFlag } from "../../foundry/flags.js";
import { isSameFloor, listSpacesInBox } from "../../foundry/grid.js";
import { getFloorElevation, isWithinHeight } from "../../foundry/regions.js";
import { isOnLevel, type Spot } from "../../foundry/versions.js";
import { listJoints } from "../../geometry/centre-line.js";
import { buildCourseFromJoints, buildOrderedCourse, type Course } from "../../geometry/course.js";
import { computeBounds, containsPoint, measureDistanceToOutline, type Point, type Ring } from "../../geometry/plane.js";
import { roundOffError } from "../../rules/arithmetic.js";
import { LIMITS } from "../../rules/limits.js";
import { getPlanMeasure, getPlanSize, isPartialPlan, removeBudget } from "../../rules/works/plan.js";
import { memoized } from "../derived.js";
import { findLaidLine, isOurRegion } from "./laid-regions.js";
import type { Work } from "./work.js";

/** A Region whose bounds hold more spaces than this is not searched space by space. */
const MAX_SEARCHED_SPACES = 10_000;

export function listSpacesWithin(scene: Scene, outline: Ring[]): Point[] {
  const bounds = computeBounds(outline.flat());
  if (bounds.width * bounds.height > MAX_SEARCHED_SPACES * scene.grid.size ** 2) return [];
  return listSpacesInBox(scene, bounds).filter((space) => containsPoint(outline, space));
}

/**
 * Computes the spaces that a work runs through. If the GM drew the Region between spaces, without a grid or very large,
 * the course follows the Region's centre line.
 */
function traceCourse(work: Work): Course {
  const { scene, outline } = work;
  const line = findLaidLine(work);
  if (line) return buildOrderedCourse(line);
  const { size, isGridless } = scene.grid;
  const within = isGridless && !isOurRegion(work.region) ? [] : listSpacesWithin(scene, outline);
  const spaces = within.filter((space) => measureDistanceToOutline(space, outline) > 1);
  const fillsSpaces = spaces.length > 0 && spaces.length <= LIMITS.area;
  return buildCourseFromJoints(
    fillsSpaces ? spaces.map((space) => ({ ...space, width: size })) : listJoints(scene.grid, outline),
    outline,
  );
}

/**
 * Returns the share of a work's Region that is built. That is less than 1 only for a line that was cut short, where the
 * GM drew or reshaped the Region, so that Dig In cannot shorten it.
 */
export function getBuiltShare({ built, region }: Work): number {
  if (!built || !isPartialPlan(built) || getPlanMeasure(built) !== "length") return 1;
  const regionLength = readFlag(region, "laid")?.capacity ?? getPlanSize(removeBudget(built)).length;
  return Math.min(1, getPlanSize(built).length / regionLength);
}

export const getWorkCourse = memoized((work: Work): Course => {
  const { spaces, links } = traceCourse(work);
  const count = Math.max(1, Math.floor(roundOffError(spaces.length * getBuiltShare(work))));
  return { spaces: spaces.slice(0, count), links: links.filter((link) => Math.max(...link) < count) };
});

/** Returns whether something at this height and level is on the ground that the work stands on. */
export const isOnGroundOf = (
  { scene, region }: Work,
  { elevation, level }: Pick<Spot, "elevation" | "level">,
): boolean =>
  isOnLevel(region, level) &&
  isWithinHeight(region, elevation) &&
  isSameFloor(scene, elevation, getFloorElevation(region));
