import { quote } from "../../rules/index.js";
import { conditionOf } from "../../state/works/cover.js";
import {
  bearing,
  between,
  boundsOf,
  centreOf,
  contains,
  distance,
  distanceToOutline,
  distanceToSegment,
  edgesOf,
  stepFrom,
} from "../../geometry/plane.js";
import type { Point, Segment } from "../../geometry/plane.js";
import { hazardsOf } from "../../state/works/hazards.js";
import { stands, WALL_REACH, waysIn } from "../../state/works/house.js";
import { asset } from "../../foundry/module.js";
import { bandJoints, jointsOf, linksOf, MOST_PIECES, type Joint } from "../../geometry/centre-line.js";
import { isOnLevel, levelsOf } from "../../foundry/versions.js";
import { outlineOf, type Work } from "../../state/works/works.js";

/** One picture, by its centre. */
export interface Piece extends Point {
  src: string;
  width: number;
  height: number;
  rotation: number;
  sort: number;
  /** The Region that it lies on, if not the work's own. */
  storey?: RegionDocument;
}

/** One hole for each space that it holds, or else one as large as fits. */
function holesOf({ scene, outline, bounds, plan }: Work): Joint[] {
  const band = bandJoints(scene, outline);
  if (band.length > 0 && band.length <= quote(plan).capacity) return band;
  const centre = centreOf(bounds);
  if (!contains(outline, centre)) return jointsOf(scene, outline).slice(0, 1);
  return [{ ...centre, width: 2 * distanceToOutline(centre, outline) }];
}

function dugOut(work: Work): Piece[] {
  const { scene, outline, plan } = work;
  const { size } = scene.grid;
  const state = conditionOf(work);
  const found = plan.blueprint === "foxhole" ? holesOf(work) : jointsOf(scene, outline);
  const joints = found.length > 0 ? found : [{ ...centreOf(work.bounds), width: size }];
  // In tenths of a space, so that neighbouring pieces match; and never too narrow for a token to stand in.
  const breadth = (width: number): number => (size * Math.max(8, Math.round((10 * width) / size))) / 10;
  const over = (src: string, sort: number): Piece[] =>
    joints.map(({ x, y, width }) => {
      const across = breadth(width) * 1.4;
      return { x, y, src, sort, width: across, height: across, rotation: 0 };
    });
  const along = (src: string, sort: number): Piece[] =>
    linksOf(joints, outline).map(([from, to]) => {
      const across = breadth(Math.max(from.width, to.width));
      // The art's two end-centres are 3/8 of its width apart.
      const width = (Math.max(distance(from, to), across * 0.6) * 8) / 3;
      // Either way round would fit, but the light in the art should fall alike on every piece.
      const rotation = bearing(from, to) % 180;
      return { ...between(from, to), src, sort, width, height: across * 1.35, rotation };
    });
  const net = stands(work, "concealment") ? over(asset("camouflage"), 3) : [];
  if (plan.blueprint === "foxhole") return [...over(asset(`foxhole-${state}`), 2), ...net];
  const rim = asset(`trench-rim-${state === "finished" && stands(work, "sandbags") ? "sandbags" : state}`);
  return [...along(rim, 1), ...along(asset(`trench-floor-${state}`), 2), ...net];
}

/** What is left of an edge beside the ways in that lie along it. */
function besideWays(edge: Segment, ways: Segment[], size: number): Segment[] {
  const length = distance(...edge);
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

/** Strips along the inside of the outline, as the map has its own picture of the building. */
function fortified(work: Work, storey: RegionDocument): Piece[] {
  const { size } = work.scene.grid;
  const [src, height] = [asset(`house-${conditionOf(work)}`), size * 0.28];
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
      src,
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
    return storey === region || apart || !contains(outline, centreOf(boundsOf(outlineOf(storey).flat())));
  });

export function artOf(work: Work): Piece[] {
  const { size } = work.scene.grid;
  const wire = hazardsOf(work, "wire", work.built).map(({ x, y, region }): Piece => ({
    x,
    y,
    storey: region,
    src: asset("wire"),
    width: size,
    height: size,
    rotation: 0,
    sort: 4,
  }));
  if (!work.art || work.outline.length === 0) return wire;
  if (work.plan.blueprint !== "house") return [...dugOut(work), ...wire];
  return [...shownStoreys(work).flatMap((storey) => fortified(work, storey)), ...wire];
}
