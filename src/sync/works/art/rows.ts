// This file lays out the art of works that have one picture in each space.
import { asset } from "../../../foundry/module.js";
import { type Course, linkedTo } from "../../../geometry/course.js";
import {
  bearing,
  between,
  distance,
  edgesOf,
  nearest,
  type Point,
  type Segment,
  stepFrom,
} from "../../../geometry/plane.js";
import { sizeOf } from "../../../rules/works/plan.js";
import { hasFallen } from "../../../rules/works/protection.js";
import { hasBuilt } from "../../../state/works/work.js";
import type { Piece } from "./piece.js";
import type { Subject } from "./subject.js";

/**
 * Returns the segment that a space's picture covers. The segment runs from halfway to one neighbour to halfway to the
 * other, so that a row follows its corners.
 */
function spanOf(course: Course, space: Point, index: number, size: number): Segment {
  const halves = linkedTo(course, index).map((other) => between(space, other));
  const [first = stepFrom(space, 0, size / 2)] = halves;
  const opposite = nearest(halves.slice(1), (half) => -distance(first, half));
  return [first, opposite ?? between(space, first, -1)];
}

/**
 * Returns the segment that a space's picture covers in a work of several rows, where every picture lies the same way.
 */
function spanAlong({ outline, grid: { size } }: Subject, space: Point): Segment {
  const [side] = edgesOf(outline);
  const degrees = side ? bearing(...side) : 0;
  return [stepFrom(space, degrees, -size / 2), stepFrom(space, degrees, size / 2)];
}

/** Lays out one picture in each space. `chooseAsset` is passed the space's wear, and returns the picture's name. */
function row(subject: Subject, chooseAsset: (wear: number) => string): Piece[] {
  const { size } = subject.grid;
  const course = subject.course();
  const isThick = sizeOf(subject.plan).width > 1;
  return course.spaces.map((space, index) => {
    const span = isThick ? spanAlong(subject, space) : spanOf(course, space, index, size);
    // The pictures reach a little past their span, into their neighbours.
    const width = 2 * Math.round((Math.max(distance(...span), 0.8 * size) * 1.25) / 2);
    const src = asset(chooseAsset(subject.wear[index] ?? 0));
    return { ...between(...span), src, width, height: size, rotation: bearing(...span) % 180, sort: 2 };
  });
}

export function paintBags(subject: Subject): Piece[] {
  const getBagState = (wear: number): string => {
    if (!subject.built) return "site";
    if (hasFallen(subject.built, wear)) return "fallen";
    return wear > 0 ? "worn" : "finished";
  };
  const bags = row(subject, (wear) => `bags-${getBagState(wear)}`);
  const standing = bags.filter((_, index) => getBagState(subject.wear[index] ?? 0) !== "fallen");
  const nets = standing.map((piece) => ({ ...piece, src: asset("camouflage"), sort: 3 }));
  return hasBuilt(subject, "concealment") ? [...bags, ...nets] : bags;
}

export const paintCoils = (subject: Subject): Piece[] =>
  row(subject, () => (subject.built ? "coils-finished" : "coils-site"));

export function paintHedgehogs({ course, grid: { size }, built }: Subject): Piece[] {
  const src = asset(built ? "hedgehogs-finished" : "hedgehogs-site");
  // Each is turned a little further, so that no two neighbours look stamped out.
  return course().spaces.map(({ x, y }, index) => ({
    x,
    y,
    src,
    width: size,
    height: size,
    rotation: (index * 37) % 120,
    sort: 2,
  }));
}
