// A course is the spaces that a long work runs through. This file builds courses and the bands that outline them.
import { type Joint, linkJoints } from "./centre-line.js";
import {
  containsPoint,
  crosses,
  interpolatePoint,
  listEdges,
  measureBearing,
  measureDistance,
  measureTurn,
  offsetPoint,
  type Point,
  type Ring,
} from "./plane.js";

export interface Course {
  spaces: Point[];
  /** Each link is a pair of indexes into `spaces` that are neighbours. */
  links: [number, number][];
}

/** Builds a course in which each space is linked to the next. */
export const buildOrderedCourse = (spaces: Point[]): Course => ({
  spaces,
  links: spaces.slice(1).map((_, index) => [index, index + 1]),
});

/** Builds a course through joints that come in no particular order. */
export function buildCourseFromJoints(joints: Joint[], outline: Ring[]): Course {
  const links = linkJoints(joints, outline).filter(([a, b]) => a !== b);
  return { spaces: joints, links: links.map(([a, b]) => [joints.indexOf(a), joints.indexOf(b)]) };
}

/** Lists the spaces that are linked to the space at this index. */
export const listLinkedSpaces = ({ spaces, links }: Course, index: number): Point[] =>
  links.filter((link) => link.includes(index)).flatMap(([a, b]) => spaces[a === index ? b : a] ?? []);

/** A drawn line may turn by at most this many degrees at one space. */
export const SHARPEST_TURN = 120;

/** Lists the corners on the right-hand side of a band, from its tail to its head. */
function listRightSideCorners(spaces: Point[], halfWidth: number): Point[] {
  return spaces.flatMap((here, index) => {
    const before = spaces[index - 1];
    const after = spaces[index + 1];
    if (!before)
      return after ? offsetPoint(interpolatePoint(here, after, -0.5), measureBearing(here, after) + 90, halfWidth) : [];
    const arriving = measureBearing(before, here);
    if (!after) return offsetPoint(interpolatePoint(here, before, -0.5), arriving + 90, halfWidth);
    const turn = measureTurn(arriving, measureBearing(here, after));
    if (turn === 0) return [];
    // The outer corner of a sharp turn is cut off, because its tip would otherwise enclose the neighbouring space.
    if (turn < -90) return [45, 135 + turn].map((side) => offsetPoint(here, arriving + side, halfWidth * 1.15));
    return offsetPoint(here, arriving + turn / 2 + 90, halfWidth / Math.cos((turn * Math.PI) / 360));
  });
}

/** Builds one outline around a sequence of consecutive spaces. */
export const buildBandOutline = (spaces: Point[], width: number): Ring => [
  ...listRightSideCorners(spaces, width / 2),
  ...listRightSideCorners(spaces.toReversed(), width / 2),
];

/** Returns whether a band along these spaces would double back or run into itself. */
export function isTangled(spaces: Point[], width: number): boolean {
  const steps = listEdges([spaces]).slice(0, -1);
  const turnsBack = steps.some((step, index) => {
    const next = steps[index + 1] ?? step;
    return Math.abs(measureTurn(measureBearing(...step), measureBearing(...next))) > SHARPEST_TURN;
  });
  const isCrowded = spaces.some((space, index) =>
    spaces.slice(index + 1).some((other) => measureDistance(space, other) < 0.9 * width),
  );
  const isCrossed = steps.some((step, index) => steps.slice(index + 2).some((other) => crosses(step, other)));
  const band = [buildBandOutline(spaces, width)];
  return turnsBack || isCrowded || isCrossed || !spaces.every((space) => containsPoint(band, space));
}
