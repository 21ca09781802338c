// This file finds the outline of convex shapes that touch or overlap. Each shape's corners must run clockwise.
import {
  computeBounds,
  containsPoint,
  crosses,
  growBox,
  interpolatePoint,
  isSamePoint,
  listEdges,
  measureBearing,
  measureDistanceToSegment,
  measureFractionAlong,
  measureTurn,
  offsetPoint,
  overlaps,
  type Point,
  type Ring,
  type Segment,
} from "./plane.js";

/** Shapes that are no more than this many pixels apart count as touching, because their corners are rounded. */
const TOUCHING_PX = 2;

/** Returns the bearing that leads out of a clockwise shape across one of its edges. */
export const getOutwardBearing = (edge: Segment): number => (measureBearing(...edge) + 270) % 360;

/** Returns how far along the first segment the second crosses it, as a fraction from 0 to 1. */
function measureCrossing([a, b]: Segment, [c, d]: Segment): number {
  const across = { x: d.x - c.x, y: d.y - c.y };
  return ((c.x - a.x) * across.y - (c.y - a.y) * across.x) / ((b.x - a.x) * across.y - (b.y - a.y) * across.x);
}

/** Cuts an edge wherever another edge begins on it or crosses it. */
function splitEdge(edge: Segment, others: Segment[]): Segment[] {
  const touches = (point: Point): boolean => measureDistanceToSegment(point, edge) < TOUCHING_PX;
  const fractions = others.flatMap((other) => {
    if (touches(other[0])) return measureFractionAlong(other[0], edge);
    return !touches(other[1]) && crosses(edge, other) ? measureCrossing(edge, other) : [];
  });
  const cuts = [0, ...fractions, 1].sort((a, b) => a - b).map((fraction) => interpolatePoint(...edge, fraction));
  return listEdges([cuts])
    .slice(0, -1)
    .filter((piece) => !isSamePoint(...piece));
}

/** Lists the parts of the shapes' edges that face neither another of these shapes nor one of the `neighbours`. */
export function listExposedEdges(shapes: Ring[], neighbours: Ring[] = []): Segment[] {
  const all = [...shapes, ...neighbours].map((ring) => ({ ring, box: growBox(computeBounds(ring), TOUCHING_PX) }));
  return all.slice(0, shapes.length).flatMap(({ ring, box }) => {
    const near = all.filter((other) => other.ring !== ring && overlaps(box, other.box)).map((other) => other.ring);
    const isExposed = (piece: Segment): boolean => {
      const outside = offsetPoint(interpolatePoint(...piece), getOutwardBearing(piece), TOUCHING_PX);
      return near.every((other) => !containsPoint([other], outside));
    };
    return listEdges([ring]).flatMap((edge) => splitEdge(edge, listEdges(near)).filter(isExposed));
  });
}

/**
 * Joins edges that continue in a straight line, and drops repeated ones. Corners that nearly coincide become the same
 * whole pixel, so that no light or token slips between two edges.
 */
export function joinEdges(edges: Segment[]): Segment[] {
  const corners: Point[] = [];
  function toSharedCorner(point: Point): Point {
    const known = corners.find((corner) => isSamePoint(corner, point));
    if (known) return known;
    const corner = { x: Math.round(point.x), y: Math.round(point.y) };
    corners.push(corner);
    return corner;
  }
  const pieces = edges
    .map(([from, to]): Segment => [toSharedCorner(from), toSharedCorner(to)])
    .filter(([from, to], index, all) => from !== to && all.findIndex(([a, b]) => a === from && b === to) === index);
  const continues = (first: Segment, second: Segment): boolean =>
    first[1] === second[0] && Math.abs(measureTurn(measureBearing(...first), measureBearing(...second))) <= 1;
  function findEnd(piece: Segment): Point {
    const next = pieces.find((other) => continues(piece, other));
    return next ? findEnd(next) : piece[1];
  }
  return pieces
    .filter((piece) => !pieces.some((other) => continues(other, piece)))
    .map((piece): Segment => [piece[0], findEnd(piece)]);
}
