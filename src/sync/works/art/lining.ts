// This file lays out the art of works in a building that the map already shows.
import { MOST_PIECES } from "../../../geometry/centre-line.js";
import {
  bearing,
  between,
  contains,
  distance,
  distanceToSegment,
  edgesOf,
  type Point,
  type Segment,
  stepFrom,
} from "../../../geometry/plane.js";
import { WALL_REACH } from "../../../state/works/house.js";
import type { Piece } from "./piece.js";
import type { Subject } from "./subject.js";
import { dressed } from "./wear.js";

/** Splits an edge at the entrances that lie along it, and returns the segments that are left. */
function besideWays(edge: Segment, entrances: Segment[], size: number): Segment[] {
  const length = distance(...edge);
  /** Measures how far along the edge a point lies, from 0 to 1. */
  const measureFraction = (point: Point): number =>
    (length ** 2 + distance(edge[0], point) ** 2 - distance(edge[1], point) ** 2) / (2 * length ** 2);
  const gaps = entrances
    .filter((entrance) => entrance.every((end) => distanceToSegment(end, edge) <= size * WALL_REACH))
    .map((entrance) => entrance.map(measureFraction).sort((a, b) => a - b))
    .sort(([a = 0], [b = 0]) => a - b);
  const marks = [0, ...gaps.flat(), 1];
  return marks.flatMap((from, index): Segment[] => {
    const to = marks[index + 1] ?? from;
    return index % 2 === 0 && (to - from) * length > 2 ? [[between(...edge, from), between(...edge, to)]] : [];
  });
}

/** Lays out strips along the inside of one floor's outline. */
function liningOf(
  { storey, outline, ways }: ReturnType<Subject["floors"]>[number],
  size: number,
): Omit<Piece, "src">[] {
  const height = size * 0.28;

  const edges = edgesOf(outline).flatMap((edge) => besideWays(edge, ways, size));
  const stripLength = Math.max(size * 1.5, edges.reduce((sum, edge) => sum + distance(...edge), 0) / MOST_PIECES);
  return edges.flatMap((edge) => {
    const rotation = bearing(...edge);
    const inwards = contains(outline, stepFrom(between(...edge), rotation + 90, 2)) ? 90 : -90;
    const count = Math.max(1, Math.round(distance(...edge) / stripLength));
    return Array.from({ length: count }, (_, index) => ({
      ...stepFrom(between(...edge, (index + 0.5) / count), rotation + inwards, height / 2),
      storey,
      sort: 2,
      width: distance(...edge) / count,
      height,
      rotation,
    }));
  });
}

export function paintLining(subject: Subject): Piece[] {
  const strips = subject.floors().flatMap((floor) => liningOf(floor, subject.grid.size));
  return dressed(subject, strips, (condition) => `house-${condition}`);
}
