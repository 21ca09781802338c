// The art of works in a building that the map already shows.
import { boundsOfRegion, outlineOf } from "../../foundry/regions.js";
import { isOnLevel, levelsOf } from "../../foundry/versions.js";
import { MOST_PIECES } from "../../geometry/centre-line.js";
import {
  bearing,
  between,
  centreOf,
  contains,
  distance,
  distanceToSegment,
  edgesOf,
  stepFrom,
  type Point,
  type Segment,
} from "../../geometry/plane.js";
import { WALL_REACH, waysIn } from "../../state/works/house.js";
import type { Work } from "../../state/works/work.js";
import type { Piece } from "./piece.js";
import { dressed } from "./wear.js";

/** What is left of an edge beside the ways in that lie along it. */
function besideWays(edge: Segment, ways: Segment[], size: number): Segment[] {
  const length = distance(...edge);
  /** How far along the edge a point lies, from 0 to 1. */
  const share = (point: Point): number =>
    (length ** 2 + distance(edge[0], point) ** 2 - distance(edge[1], point) ** 2) / (2 * length ** 2);
  const gaps = ways
    .filter((way) => way.every((end) => distanceToSegment(end, edge) <= size * WALL_REACH))
    .map((way) => way.map(share).sort((a, b) => a - b))
    .sort(([a = 0], [b = 0]) => a - b);
  const marks = [0, ...gaps.flat(), 1];
  return marks.flatMap((from, at): Segment[] => {
    const to = marks[at + 1] ?? from;
    return at % 2 === 0 && (to - from) * length > 2 ? [[between(...edge, from), between(...edge, to)]] : [];
  });
}

/** Strips along the inside of the outline. */
function liningOf(work: Work, storey: RegionDocument): Omit<Piece, "src">[] {
  const { size } = work.scene.grid;

  const height = size * 0.28;
  const outline = outlineOf(storey);
  const ways = waysIn(work).map(({ segment }) => segment);
  const edges = edgesOf(outline).flatMap((edge) => besideWays(edge, ways, size));
  const usual = Math.max(size * 1.5, edges.reduce((sum, edge) => sum + distance(...edge), 0) / MOST_PIECES);
  return edges.flatMap((edge) => {
    const rotation = bearing(...edge);
    const inwards = contains(outline, stepFrom(between(...edge), rotation + 90, 2)) ? 90 : -90;
    const count = Math.max(1, Math.round(distance(...edge) / usual));
    return Array.from({ length: count }, (_, at) => ({
      ...stepFrom(between(...edge, (at + 0.5) / count), rotation + inwards, height / 2),
      storey,
      sort: 2,
      width: distance(...edge) / count,
      height,
      rotation,
    }));
  });
}

/** A storey over another would have its art drawn across the ground floor, unless it has a level to itself. */
const shownStoreys = ({ regions, region, outline }: Work): RegionDocument[] =>
  regions.filter((storey) => {
    const apart = levelsOf(storey).length > 0 && !levelsOf(storey).some((level) => isOnLevel(region, level));
    return storey === region || apart || !contains(outline, centreOf(boundsOfRegion(storey)));
  });

export function paintLining(work: Work): Piece[] {
  const strips = shownStoreys(work).flatMap((storey) => liningOf(work, storey));
  return dressed(work, strips, (condition) => `house-${condition}`);
}
