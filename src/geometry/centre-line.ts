// This file finds the line down the middle of a Region, which a trench's art follows.
import {
  containsPoint,
  findNearest,
  interpolatePoint,
  listEdges,
  measureBearing,
  measureDistance,
  measureDistanceToOutline,
  offsetPoint,
  type Point,
  type Ring,
  type Segment,
} from "./plane.js";

/** A joint is a point on the centre line, with the width of the Region at that point. */
export interface Joint extends Point {
  width: number;
}

interface Grid {
  size: number;
  isSquare: boolean;
}

/** This cap ensures that even a Region drawn across a whole map gets a bounded number of Tiles. */
export const MAX_PIECES = 60;
const MAX_SAMPLES = 600;

/** A joint must be this share of a crossing's length from every edge. A bend's crossing is oblique, so it needs less. */
const LEAST_CLEARANCE = 0.44;
const LEAST_CLEARANCE_AT_BEND = 0.3;

/** Joints must be this many widths of the Region apart. */
const LEAST_SPACING = 0.7;
const LEAST_SPACING_OF_BENDS = 0.6;

/** Lists the centres of the spaces of a straight band, as Dig In lays one out. Returns none for any other shape. */
export function listBandJoints(grid: Grid, outline: Ring[]): Joint[] {
  const { size } = grid;
  const edges = listEdges(outline);
  const ends = edges.toSorted((a, b) => measureDistance(...a) - measureDistance(...b)).slice(0, 2);
  const [tail, head] = ends.map((edge) => interpolatePoint(...edge));
  const isBand = edges.length === 4 && ends.every((edge) => Math.abs(measureDistance(...edge) - size) < size / 4);
  if (!isBand || !tail || !head || measureDistance(tail, head) <= size * 1.5) return [];
  const diagonal = grid.isSquare && measureBearing(tail, head) % 90 === 45;
  const count = Math.min(MAX_PIECES, Math.round(measureDistance(tail, head) / (diagonal ? size * Math.SQRT2 : size)));
  return Array.from({ length: count }, (_, index) => ({
    ...interpolatePoint(tail, head, (index + 0.5) / count),
    width: size,
  }));
}

/**
 * Returns a list that holds the midpoint of a segment across the Region. The list is empty unless the midpoint is
 * inside the Region, and at least `share` of the segment's length from every edge.
 */
function findMiddleJoint(outline: Ring[], across: Segment, share: number): Joint[] {
  const middle = interpolatePoint(...across);
  const clearance = measureDistanceToOutline(middle, outline);
  return clearance > 0 && clearance >= share * measureDistance(...across) && containsPoint(outline, middle)
    ? [{ ...middle, width: 2 * clearance }]
    : [];
}

/**
 * Lists the segments that run from a point on an edge, perpendicular to it, to the first edge that they meet. Both
 * directions are tried, because either side may be the inside.
 */
function listCrossings(from: Point, edge: Segment, edges: Segment[]): Segment[] {
  return [90, -90].flatMap((turn) => {
    const ray = offsetPoint({ x: 0, y: 0 }, measureBearing(...edge) + turn, 1);
    const lengths = edges.flatMap(([a, b]) => {
      const cross = ray.x * (b.y - a.y) - ray.y * (b.x - a.x);
      const length = ((a.x - from.x) * (b.y - a.y) - (a.y - from.y) * (b.x - a.x)) / cross;
      const along = ((a.x - from.x) * ray.y - (a.y - from.y) * ray.x) / cross;
      return length > 1 && along >= 0 && along <= 1 ? [length] : [];
    });
    return lengths.length > 0
      ? [[from, offsetPoint(from, measureBearing(...edge) + turn, Math.min(...lengths))] as Segment]
      : [];
  });
}

/** Lists the joints at the Region's bends. A bend lies between an outer corner and the inner corner that faces it. */
function listBendJoints(outline: Ring[]): Joint[] {
  return outline.flatMap((ring) =>
    ring.flatMap((corner, index) => {
      const neighbours = [corner, ring.at(index - 1), ring[(index + 1) % ring.length]];
      const others = outline.flat().filter((point) => !neighbours.includes(point));
      const facing = findNearest(others, (point) => measureDistance(corner, point));
      return facing ? findMiddleJoint(outline, [corner, facing], LEAST_CLEARANCE_AT_BEND) : [];
    }),
  );
}

/** Lists candidate joints, by sampling points along every edge and taking the middle of the Region from each. */
function listCandidateJoints(outline: Ring[], size: number): Joint[] {
  const edges = listEdges(outline);
  const step = Math.max(size / 10, edges.reduce((sum, edge) => sum + measureDistance(...edge), 0) / MAX_SAMPLES);
  return edges.flatMap((edge) => {
    const count = Math.ceil(measureDistance(...edge) / step);
    const starts = Array.from({ length: count }, (_, index) => interpolatePoint(...edge, index / count));
    return starts
      .flatMap((from) => listCrossings(from, edge, edges))
      .flatMap((across) => findMiddleJoint(outline, across, LEAST_CLEARANCE));
  });
}

/**
 * Lists the joints of a Region's centre line, spaced about one Region width apart. The bends are chosen first. Each
 * further joint is the candidate that is farthest from those already chosen.
 */
export function listJoints(grid: Grid, outline: Ring[]): Joint[] {
  const band = listBandJoints(grid, outline);
  if (band.length > 0) return band;
  const { size } = grid;
  const joints: Joint[] = [];
  const measureSpacing = (joint: Joint): number =>
    Math.min(...joints.map((chosen) => measureDistance(joint, chosen) / Math.max(size, chosen.width, joint.width)));
  for (const bend of listBendJoints(outline))
    if (measureSpacing(bend) > LEAST_SPACING_OF_BENDS && joints.length < MAX_PIECES) joints.push(bend);
  const candidates = listCandidateJoints(outline, size);
  while (joints.length < MAX_PIECES) {
    // If no joint has been chosen yet, the search starts from one end of the Region.
    const next = findNearest(candidates, (joint) => (joints.length > 0 ? -measureSpacing(joint) : joint.x + joint.y));
    if (!next || measureSpacing(next) < LEAST_SPACING) break;
    joints.push(next);
  }
  return joints;
}

/**
 * Links each pair of joints that has neither another joint nor a gap in the Region between them. A joint with no
 * neighbour is linked to itself.
 */
export function linkJoints(joints: Joint[], outline: Ring[]): [Joint, Joint][] {
  const links = joints.flatMap((a, index) =>
    joints.slice(index + 1).flatMap((b): [Joint, Joint][] => {
      const hasJointBetween = joints.some(
        (other) => Math.max(measureDistance(a, other), measureDistance(b, other)) < measureDistance(a, b),
      );
      const isInside = (fraction: number): boolean => containsPoint(outline, interpolatePoint(a, b, fraction));
      return !hasJointBetween && [0.25, 0.5, 0.75].every(isInside) ? [[a, b]] : [];
    }),
  );
  const unlinked = joints.filter((joint) => !links.some((link) => link.includes(joint)));
  return [...links, ...unlinked.map((joint): [Joint, Joint] => [joint, joint])];
}
