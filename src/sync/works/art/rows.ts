// This file lays out the art of works that have one picture in each space.
import { asset } from "../../../foundry/module.js";
import { type Course, listLinkedSpaces } from "../../../geometry/course.js";
import {
  findNearest,
  interpolatePoint,
  listEdges,
  measureBearing,
  measureDistance,
  offsetPoint,
  type Point,
  type Segment,
} from "../../../geometry/plane.js";
import { getPlanSize } from "../../../rules/works/plan.js";
import { hasFallen } from "../../../rules/works/protection.js";
import { hasBuilt } from "../../../state/works/work.js";
import type { ArtPiece } from "./piece.js";
import type { ArtSubject } from "./subject.js";

/**
 * Returns the segment that a space's picture covers. The segment runs from halfway to one neighbour to halfway to the
 * other, so that a row follows its corners.
 */
function computeCourseSpan(course: Course, space: Point, index: number, size: number): Segment {
  const halves = listLinkedSpaces(course, index).map((other) => interpolatePoint(space, other));
  const [first = offsetPoint(space, 0, size / 2)] = halves;
  const opposite = findNearest(halves.slice(1), (half) => -measureDistance(first, half));
  return [first, opposite ?? interpolatePoint(space, first, -1)];
}

/**
 * Returns the segment that a space's picture covers in a work of several rows, where every picture lies the same way.
 */
function computeParallelSpan({ outline, grid: { size } }: ArtSubject, space: Point): Segment {
  const [side] = listEdges(outline);
  const degrees = side ? measureBearing(...side) : 0;
  return [offsetPoint(space, degrees, -size / 2), offsetPoint(space, degrees, size / 2)];
}

/** Lays out one picture in each space. `chooseAsset` is passed the space's wear, and returns the picture's name. */
function paintRow(subject: ArtSubject, chooseAsset: (wear: number) => string): ArtPiece[] {
  const { size } = subject.grid;
  const course = subject.course();
  const isThick = getPlanSize(subject.plan).width > 1;
  return course.spaces.map((space, index) => {
    const span = isThick ? computeParallelSpan(subject, space) : computeCourseSpan(course, space, index, size);
    // The pictures reach a little past their span, into their neighbours.
    const width = 2 * Math.round((Math.max(measureDistance(...span), 0.8 * size) * 1.25) / 2);
    const src = asset(chooseAsset(subject.wear[index] ?? 0));
    return { ...interpolatePoint(...span), src, width, height: size, rotation: measureBearing(...span) % 180, sort: 2 };
  });
}

export function paintBags(subject: ArtSubject): ArtPiece[] {
  const getBagState = (wear: number): string => {
    if (!subject.built) return "site";
    if (hasFallen(subject.built, wear)) return "fallen";
    return wear > 0 ? "worn" : "finished";
  };
  const bags = paintRow(subject, (wear) => `bags-${getBagState(wear)}`);
  const standing = bags.filter((_, index) => getBagState(subject.wear[index] ?? 0) !== "fallen");
  const nets = standing.map((piece) => ({ ...piece, src: asset("camouflage"), sort: 3 }));
  return hasBuilt(subject, "concealment") ? [...bags, ...nets] : bags;
}

export const paintCoils = (subject: ArtSubject): ArtPiece[] =>
  paintRow(subject, () => (subject.built ? "coils-finished" : "coils-site"));

export function paintHedgehogs({ course, grid: { size }, built }: ArtSubject): ArtPiece[] {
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
