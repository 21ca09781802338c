// This file lays out the art of works in a building that the map already shows.
import { MAX_PIECES } from "../../../geometry/centre-line.js";
import {
  containsPoint,
  interpolatePoint,
  listEdges,
  measureBearing,
  measureDistance,
  measureDistanceToSegment,
  offsetPoint,
  type Point,
  type Segment,
} from "../../../geometry/plane.js";
import { WALL_REACH } from "../../../state/works/house.js";
import type { ArtPiece } from "./piece.js";
import type { ArtSubject } from "./subject.js";
import { assignPictures } from "./wear.js";

/** Splits an edge at the entrances that lie along it, and returns the segments that are left. */
function splitAtEntrances(edge: Segment, entrances: Segment[], size: number): Segment[] {
  const length = measureDistance(...edge);
  /** Measures how far along the edge a point lies, from 0 to 1. */
  const measureFraction = (point: Point): number =>
    (length ** 2 + measureDistance(edge[0], point) ** 2 - measureDistance(edge[1], point) ** 2) / (2 * length ** 2);
  const gaps = entrances
    .filter((entrance) => entrance.every((end) => measureDistanceToSegment(end, edge) <= size * WALL_REACH))
    .map((entrance) => entrance.map(measureFraction).sort((a, b) => a - b))
    .sort(([a = 0], [b = 0]) => a - b);
  const marks = [0, ...gaps.flat(), 1];
  return marks.flatMap((from, index): Segment[] => {
    const to = marks[index + 1] ?? from;
    return index % 2 === 0 && (to - from) * length > 2
      ? [[interpolatePoint(...edge, from), interpolatePoint(...edge, to)]]
      : [];
  });
}

/** Lays out strips along the inside of one floor's outline. */
function buildLiningStrips(
  { storey, outline, ways }: ReturnType<ArtSubject["floors"]>[number],
  size: number,
): Omit<ArtPiece, "src">[] {
  const height = size * 0.28;

  const edges = listEdges(outline).flatMap((edge) => splitAtEntrances(edge, ways, size));
  const stripLength = Math.max(size * 1.5, edges.reduce((sum, edge) => sum + measureDistance(...edge), 0) / MAX_PIECES);
  return edges.flatMap((edge) => {
    const rotation = measureBearing(...edge);
    const inwards = containsPoint(outline, offsetPoint(interpolatePoint(...edge), rotation + 90, 2)) ? 90 : -90;
    const count = Math.max(1, Math.round(measureDistance(...edge) / stripLength));
    return Array.from({ length: count }, (_, index) => ({
      ...offsetPoint(interpolatePoint(...edge, (index + 0.5) / count), rotation + inwards, height / 2),
      storey,
      sort: 2,
      width: measureDistance(...edge) / count,
      height,
      rotation,
    }));
  });
}

export function paintLining(subject: ArtSubject): ArtPiece[] {
  const strips = subject.floors().flatMap((floor) => buildLiningStrips(floor, subject.grid.size));
  return assignPictures(subject, strips, (condition) => `house-${condition}`);
}
