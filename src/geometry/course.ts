// The spaces that long works run through, and the band around them.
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
  /** The neighbours among them, by index. */
  links: [number, number][];
}

/** Each space is linked to the next. */
export const courseThrough = (spaces: Point[]): Course => ({
  spaces,
  links: spaces.slice(1).map((_, at) => [at, at + 1]),
});

/** Through joints that come in no order. */
export function courseAmong(joints: Joint[], outline: Ring[]): Course {
  const links = linksOf(joints, outline).filter(([a, b]) => a !== b);
  return { spaces: joints, links: links.map(([a, b]) => [joints.indexOf(a), joints.indexOf(b)]) };
}

/** The spaces that are linked to one. */
export const linkedTo = ({ spaces, links }: Course, index: number): Point[] =>
  links.filter((link) => link.includes(index)).flatMap(([a, b]) => spaces[a === index ? b : a] ?? []);

const SHARPEST_TURN = 120;

/** The corners on the right-hand side of a band, from its tail to its head. */
function rightSide(spaces: Point[], half: number): Point[] {
  return spaces.flatMap((here, at) => {
    const before = spaces[at - 1];
    const after = spaces[at + 1];
    if (!before) return after ? stepFrom(between(here, after, -0.5), bearing(here, after) + 90, half) : [];
    const arriving = bearing(before, here);
    if (!after) return stepFrom(between(here, before, -0.5), arriving + 90, half);
    const turn = turnBetween(arriving, bearing(here, after));
    if (turn === 0) return [];
    // The outside of a sharp turn is cut off, or its point would take in the next space.
    if (turn < -90) return [45, 135 + turn].map((side) => stepFrom(here, arriving + side, half * 1.15));
    return stepFrom(here, arriving + turn / 2 + 90, half / Math.cos((turn * Math.PI) / 360));
  });
}

/** One outline around spaces that follow each other. */
export const bandAlong = (spaces: Point[], width: number): Ring => [
  ...rightSide(spaces, width / 2),
  ...rightSide(spaces.toReversed(), width / 2),
];

/** Whether a band along these spaces would double back, or run into itself. */
export function isTangled(spaces: Point[], width: number): boolean {
  const steps = edgesOf([spaces]).slice(0, -1);
  const turnsBack = steps.some((step, at) => {
    const next = steps[at + 1] ?? step;
    return Math.abs(turnBetween(bearing(...step), bearing(...next))) > SHARPEST_TURN;
  });
  const isCrowded = spaces.some((space, at) =>
    spaces.slice(at + 1).some((other) => distance(space, other) < 0.9 * width),
  );
  const isCrossed = steps.some((step, at) => steps.slice(at + 2).some((other) => crosses(step, other)));
  const band = [bandAlong(spaces, width)];
  return turnsBack || isCrowded || isCrossed || !spaces.every((space) => contains(band, space));
}
