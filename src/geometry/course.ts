// A course is the spaces that a long work runs through. This file builds courses and the bands that outline them.
import { linksOf, type Joint } from "./centre-line.js";
import {
  bearing,
  between,
  contains,
  crosses,
  distance,
  edgesOf,
  stepFrom,
  turnBetween,
  type Point,
  type Ring,
} from "./plane.js";

export interface Course {
  spaces: Point[];
  /** Each link is a pair of indexes into `spaces` that are neighbours. */
  links: [number, number][];
}

/** Builds a course in which each space is linked to the next. */
export const courseThrough = (spaces: Point[]): Course => ({
  spaces,
  links: spaces.slice(1).map((_, index) => [index, index + 1]),
});

/** Builds a course through joints that come in no particular order. */
export function courseAmong(joints: Joint[], outline: Ring[]): Course {
  const links = linksOf(joints, outline).filter(([a, b]) => a !== b);
  return { spaces: joints, links: links.map(([a, b]) => [joints.indexOf(a), joints.indexOf(b)]) };
}

/** Lists the spaces that are linked to the space at this index. */
export const linkedTo = ({ spaces, links }: Course, index: number): Point[] =>
  links.filter((link) => link.includes(index)).flatMap(([a, b]) => spaces[a === index ? b : a] ?? []);

const SHARPEST_TURN = 120;

/** Lists the corners on the right-hand side of a band, from its tail to its head. */
function rightSide(spaces: Point[], halfWidth: number): Point[] {
  return spaces.flatMap((here, index) => {
    const before = spaces[index - 1];
    const after = spaces[index + 1];
    if (!before) return after ? stepFrom(between(here, after, -0.5), bearing(here, after) + 90, halfWidth) : [];
    const arriving = bearing(before, here);
    if (!after) return stepFrom(between(here, before, -0.5), arriving + 90, halfWidth);
    const turn = turnBetween(arriving, bearing(here, after));
    if (turn === 0) return [];
    // The outer corner of a sharp turn is cut off, because its tip would otherwise enclose the neighbouring space.
    if (turn < -90) return [45, 135 + turn].map((side) => stepFrom(here, arriving + side, halfWidth * 1.15));
    return stepFrom(here, arriving + turn / 2 + 90, halfWidth / Math.cos((turn * Math.PI) / 360));
  });
}

/** Builds one outline around a sequence of consecutive spaces. */
export const bandAlong = (spaces: Point[], width: number): Ring => [
  ...rightSide(spaces, width / 2),
  ...rightSide(spaces.toReversed(), width / 2),
];

/** Returns whether a band along these spaces would double back or run into itself. */
export function isTangled(spaces: Point[], width: number): boolean {
  const steps = edgesOf([spaces]).slice(0, -1);
  const turnsBack = steps.some((step, index) => {
    const next = steps[index + 1] ?? step;
    return Math.abs(turnBetween(bearing(...step), bearing(...next))) > SHARPEST_TURN;
  });
  const isCrowded = spaces.some((space, index) =>
    spaces.slice(index + 1).some((other) => distance(space, other) < 0.9 * width),
  );
  const isCrossed = steps.some((step, index) => steps.slice(index + 2).some((other) => crosses(step, other)));
  const band = [bandAlong(spaces, width)];
  return turnsBack || isCrowded || isCrossed || !spaces.every((space) => contains(band, space));
}
