export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** A ring lists the corners of a polygon in order. The last corner joins the first. */
export type Ring = Point[];
export type Segment = [Point, Point];

/** Returns the distance between two points. `Math.hypot` is avoided because it is several times slower. */
export const measureDistance = (a: Point, b: Point): number => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

/** Returns whether two points are the same, allowing for the error that rounding to whole pixels can cause. */
export const isSamePoint = (a: Point, b: Point): boolean => measureDistance(a, b) < 2;

/** Returns the point at this fraction of the way from `a` to `b`, which is the midpoint by default. */
export const interpolatePoint = (a: Point, b: Point, fraction = 0.5): Point => ({
  x: a.x + (b.x - a.x) * fraction,
  y: a.y + (b.y - a.y) * fraction,
});

/** Returns the direction from one point to another, in whole degrees clockwise from east. */
export const measureBearing = (from: Point, to: Point): number =>
  (Math.round((Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI) + 360) % 360;

export const offsetPoint = ({ x, y }: Point, degrees: number, length: number): Point => ({
  x: x + Math.cos((degrees * Math.PI) / 180) * length,
  y: y + Math.sin((degrees * Math.PI) / 180) * length,
});

export function computeBounds(points: Point[]): Box {
  if (points.length === 0) return { x: 0, y: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  // The points are taken one at a time, because a large defence has more corners than a call can have arguments.
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export const getBoxCentre = ({ x, y, width, height }: Box): Point => ({ x: x + width / 2, y: y + height / 2 });

export const overlaps = (a: Box, b: Box): boolean =>
  a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;

export const buildBoxAround = ({ x, y }: Point, radius: number): Box => ({
  x: x - radius,
  y: y - radius,
  width: 2 * radius,
  height: 2 * radius,
});

/** Converts a flat list of coordinates, `[x0, y0, x1, y1, …]`, to a ring. */
export const toRing = (flat: number[]): Ring =>
  flat.flatMap((x, index) => (index % 2 === 0 ? [{ x, y: flat[index + 1] ?? 0 }] : []));

export const listEdges = (rings: Ring[]): Segment[] =>
  rings.flatMap((ring) => ring.map((from, index): Segment => [from, ring[(index + 1) % ring.length] ?? from]));

/** Returns how far along a segment its nearest point to `point` lies, as a fraction from 0 to 1. */
export function measureFractionAlong(point: Point, [a, b]: Segment): number {
  const along = ((point.x - a.x) * (b.x - a.x) + (point.y - a.y) * (b.y - a.y)) / (measureDistance(a, b) ** 2 || 1);
  return Math.min(1, Math.max(0, along));
}

export const measureDistanceToSegment = (point: Point, segment: Segment): number =>
  measureDistance(point, interpolatePoint(...segment, measureFractionAlong(point, segment)));

export const measureDistanceToOutline = (point: Point, rings: Ring[]): number =>
  Math.min(...listEdges(rings).map((edge) => measureDistanceToSegment(point, edge)));

/** Returns whether the point is inside the rings. The even-odd rule applies, so a ring inside another is a hole. */
export function containsPoint(rings: Ring[], { x, y }: Point): boolean {
  const crossed = listEdges(rings).filter(
    ([a, b]) => a.y > y !== b.y > y && x < a.x + ((b.x - a.x) * (y - a.y)) / (b.y - a.y),
  );
  return crossed.length % 2 === 1;
}

/** Returns the distance from a point to the shape that the rings enclose, which is 0 for a point inside it. */
export const measureDistanceToShape = (point: Point, rings: Ring[]): number =>
  containsPoint(rings, point) ? 0 : measureDistanceToOutline(point, rings);

/** Returns the first item with the smallest measure, or undefined if there are no items. */
export function findNearest<T>(items: T[], measure: (item: T) => number): T | undefined {
  let best: { item: T; value: number } | undefined;
  for (const item of items) {
    const value = measure(item);
    if (!best || value < best.value) best = { item, value };
  }
  return best?.item;
}

export const measureBoxArea = ({ width, height }: Box): number => width * height;

/** Returns the smallest box that contains all of these boxes. */
export const mergeBoxes = (boxes: Box[]): Box =>
  computeBounds(
    boxes.flatMap(({ x, y, width, height }) => [
      { x, y },
      { x: x + width, y: y + height },
    ]),
  );

/** Returns the area that two boxes have in common. */
export function measureSharedArea(a: Box, b: Box): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}

export const growBox = ({ x, y, width, height }: Box, margin: number): Box => ({
  x: x - margin,
  y: y - margin,
  width: width + 2 * margin,
  height: height + 2 * margin,
});

/** Returns where a point goes when the plane is moved, rotated and scaled so that the segment `from` lies on `to`. */
export function transformPoint(point: Point, from: Segment, to: Segment): Point {
  const measureAngle = ([a, b]: Segment): number => (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  const degrees = measureAngle([from[0], point]) + measureAngle(to) - measureAngle(from);
  return offsetPoint(
    to[0],
    degrees,
    (measureDistance(from[0], point) * measureDistance(...to)) / measureDistance(...from),
  );
}

/** Returns the shorter turn from one bearing to another, in degrees from −180 to 180. Clockwise is positive. */
export const measureTurn = (from: number, to: number): number => ((((to - from) % 360) + 540) % 360) - 180;

/** Returns a positive number if the point is to the right of the segment's line, and a negative one if to its left. */
const computeSideOfLine = ({ x, y }: Point, [a, b]: Segment): number =>
  (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);

const straddles = ([a, b]: Segment, line: Segment): boolean =>
  computeSideOfLine(a, line) > 0 !== computeSideOfLine(b, line) > 0;

export const crosses = (first: Segment, second: Segment): boolean =>
  straddles(first, second) && straddles(second, first);
