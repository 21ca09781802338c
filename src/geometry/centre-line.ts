// The line down the middle of a Region, which a trench's art follows.
import {
  bearing,
  between,
  contains,
  distance,
  distanceToOutline,
  edgesOf,
  nearest,
  stepFrom,
  type Point,
  type Ring,
  type Segment,
} from "./plane.js";

/** A point on the line, and how wide the Region is there. */
export interface Joint extends Point {
  width: number;
}

interface Grid {
  size: number;
  isSquare: boolean;
}

/** A Region drawn across a whole map still gets a bounded number of Tiles. */
export const MOST_PIECES = 60;
const MOST_SAMPLES = 600;

/** The centres of the spaces of a straight band, as Dig In lays one out. Empty for any other shape. */
export function bandJoints(grid: Grid, outline: Ring[]): Joint[] {
  const { size } = grid;
  const edges = edgesOf(outline);
  const ends = edges.toSorted((a, b) => distance(...a) - distance(...b)).slice(0, 2);
  const [tail, head] = ends.map((edge) => between(...edge));
  const isBand = edges.length === 4 && ends.every((edge) => Math.abs(distance(...edge) - size) < size / 4);
  if (!isBand || !tail || !head || distance(tail, head) <= size * 1.5) return [];
  const diagonal = grid.isSquare && bearing(tail, head) % 90 === 45;
  const count = Math.min(MOST_PIECES, Math.round(distance(tail, head) / (diagonal ? size * Math.SQRT2 : size)));
  return Array.from({ length: count }, (_, at) => ({ ...between(tail, head, (at + 0.5) / count), width: size }));
}

/** The middle of a line across the Region, if it is at least `share` of that line's length from every edge. */
function middleOf(outline: Ring[], across: Segment, share: number): Joint[] {
  const middle = between(...across);
  const clear = distanceToOutline(middle, outline);
  return clear > 0 && clear >= share * distance(...across) && contains(outline, middle)
    ? [{ ...middle, width: 2 * clear }]
    : [];
}

/** The lines from a point of an edge, square to it, to the first edge that each meets. Either side may be the inside. */
function crossings(from: Point, edge: Segment, edges: Segment[]): Segment[] {
  return [90, -90].flatMap((turn) => {
    const ray = stepFrom({ x: 0, y: 0 }, bearing(...edge) + turn, 1);
    const lengths = edges.flatMap(([a, b]) => {
      const cross = ray.x * (b.y - a.y) - ray.y * (b.x - a.x);
      const length = ((a.x - from.x) * (b.y - a.y) - (a.y - from.y) * (b.x - a.x)) / cross;
      const along = ((a.x - from.x) * ray.y - (a.y - from.y) * ray.x) / cross;
      return length > 1 && along >= 0 && along <= 1 ? [length] : [];
    });
    return lengths.length > 0 ? [[from, stepFrom(from, bearing(...edge) + turn, Math.min(...lengths))] as Segment] : [];
  });
}

/** A bend lies between an outer corner and the inner one that faces it. */
function bends(outline: Ring[]): Joint[] {
  return outline.flatMap((ring) =>
    ring.flatMap((corner, at) => {
      const beside = [corner, ring.at(at - 1), ring[(at + 1) % ring.length]];
      const others = outline.flat().filter((point) => !beside.includes(point));
      const facing = nearest(others, (point) => distance(corner, point));
      return facing ? middleOf(outline, [corner, facing], 0.3) : [];
    }),
  );
}

function middles(outline: Ring[], size: number): Joint[] {
  const edges = edgesOf(outline);
  const step = Math.max(size / 10, edges.reduce((sum, edge) => sum + distance(...edge), 0) / MOST_SAMPLES);
  return edges.flatMap((edge) => {
    const count = Math.ceil(distance(...edge) / step);
    const starts = Array.from({ length: count }, (_, at) => between(...edge, at / count));
    return starts.flatMap((from) => crossings(from, edge, edges)).flatMap((across) => middleOf(outline, across, 0.44));
  });
}

/** About one for each width of the Region: its bends, and then always the point farthest from those taken. */
export function jointsOf(grid: Grid, outline: Ring[]): Joint[] {
  const band = bandJoints(grid, outline);
  if (band.length > 0) return band;
  const { size } = grid;
  const joints: Joint[] = [];
  const room = (joint: Joint): number =>
    Math.min(...joints.map((taken) => distance(joint, taken) / Math.max(size, taken.width, joint.width)));
  for (const bend of bends(outline)) if (room(bend) > 0.6 && joints.length < MOST_PIECES) joints.push(bend);
  const candidates = middles(outline, size);
  while (joints.length < MOST_PIECES) {
    // With none taken yet, it begins from one end.
    const next = nearest(candidates, (joint) => (joints.length > 0 ? -room(joint) : joint.x + joint.y));
    if (!next || room(next) < 0.7) break;
    joints.push(next);
  }
  return joints;
}

/** Links the joints that have no other between them and no gap in the Region. One left alone links to itself. */
export function linksOf(joints: Joint[], outline: Ring[]): [Joint, Joint][] {
  const links = joints.flatMap((a, at) =>
    joints.slice(at + 1).flatMap((b): [Joint, Joint][] => {
      const apart = joints.some((other) => Math.max(distance(a, other), distance(b, other)) < distance(a, b));
      const inside = (part: number): boolean => contains(outline, between(a, b, part));
      return !apart && [0.25, 0.5, 0.75].every(inside) ? [[a, b]] : [];
    }),
  );
  const alone = joints.filter((joint) => !links.some((link) => link.includes(joint)));
  return [...links, ...alone.map((joint): [Joint, Joint] => [joint, joint])];
}
