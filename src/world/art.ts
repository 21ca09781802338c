import { hasAddon } from "../rules/index.js";
import { conditionOf } from "./cover.js";
import { bearing, between, centreOf, contains, distance, edgesOf, nearest, stepFrom } from "./geometry.js";
import type { Point, Segment } from "./geometry.js";
import { snap } from "./grid.js";
import { hazardsOf } from "./hazards.js";
import { stands } from "./house.js";
import { asset } from "./module.js";
import type { Work } from "./works.js";

/** One picture, by its centre. */
export interface Piece extends Point {
  src: string;
  width: number;
  height: number;
  rotation: number;
  sort: number;
  elevation?: number;
}

/** A Region drawn across a whole map still gets a bounded number of Tiles. */
const MOST_PIECES = 60;

/** The points that a trench or foxhole runs through. */
function spine({ scene, outline, bounds }: Work): Point[] {
  const { size } = scene.grid;
  const edges = edgesOf(outline);
  const ends = edges.toSorted((a, b) => distance(...a) - distance(...b)).slice(0, 2);
  const [tail, head] = ends.map((edge) => between(...edge));
  const isBand = edges.length === 4 && ends.every((edge) => distance(...edge) < size * 1.5);
  if (isBand && tail && head && distance(tail, head) > size * 1.5) {
    const diagonal = scene.grid.isSquare && bearing(tail, head) % 90 === 45;
    const count = Math.min(MOST_PIECES, Math.round(distance(tail, head) / (diagonal ? size * Math.SQRT2 : size)));
    return Array.from({ length: count }, (_, at) => between(tail, head, (at + 0.5) / count));
  }
  const step = Math.max(scene.grid.isHexagonal ? size / 2 : size, Math.max(bounds.width, bounds.height) / 100);
  const found = new Map<string, Point>();
  for (let y = bounds.y + step / 2; y < bounds.y + bounds.height; y += step) {
    for (let x = bounds.x + step / 2; x < bounds.x + bounds.width; x += step) {
      const point = snap(scene, { x, y });
      if (contains(outline, point)) found.set(JSON.stringify(point), point);
    }
  }
  return found.size > 0 ? [...found.values()].slice(0, MOST_PIECES) : [centreOf(bounds)];
}

/** Joins each point to the nearest of those already joined, unless there is a gap between them. */
function join([first, ...rest]: Point[], reach: number): Segment[] {
  const joined = first ? [first] : [];
  const left = new Set(rest);
  const links: Segment[] = [];
  while (left.size > 0) {
    const pairs = [...left].flatMap((to) => joined.map((from): Segment => [from, to]));
    const link = nearest(pairs, (pair) => distance(...pair));
    if (!link) break;
    left.delete(link[1]);
    joined.push(link[1]);
    links.push(distance(...link) <= reach ? link : [link[1], link[1]]);
  }
  return links.length > 0 || !first ? links : [[first, first]];
}

function dugOut(work: Work): Piece[] {
  const { size } = work.scene.grid;
  const state = conditionOf(work);
  const points = spine(work);
  const over = (src: string, sort: number): Piece[] =>
    points.map((point) => ({ ...point, src, sort, width: size * 1.4, height: size * 1.4, rotation: 0 }));
  const along = (src: string, sort: number): Piece[] =>
    join(points, size * 1.6).map((link) => ({
      ...between(...link),
      src,
      sort,
      // The art's two end-centres are 3/8 of its width apart.
      width: (Math.max(distance(...link), size * 0.6) * 8) / 3,
      height: size * 1.35,
      rotation: bearing(...link),
    }));
  const net = stands(work, "concealment") ? over(asset("camouflage"), 3) : [];
  if (work.plan.blueprint === "foxhole") return [...over(asset(`foxhole-${state}`), 2), ...net];
  const bagged = state === "finished" && work.built && hasAddon(work.built, "sandbags");
  const rim = bagged ? asset("trench-rim-sandbags") : asset(`trench-rim-${state}`);
  return [...along(rim, 1), ...along(asset(`trench-floor-${state}`), 2), ...net];
}

/** Strips along the inside of the outline, as the map has its own picture of the building. */
function fortified(work: Work): Piece[] {
  const { size } = work.scene.grid;
  const [src, height] = [asset(`house-${conditionOf(work)}`), size * 0.28];
  const edges = edgesOf(work.outline);
  const usual = Math.max(size * 1.5, edges.reduce((sum, edge) => sum + distance(...edge), 0) / MOST_PIECES);
  return edges.flatMap((edge) => {
    const rotation = bearing(...edge);
    const inwards = contains(work.outline, stepFrom(between(...edge), rotation + 90, 2)) ? 90 : -90;
    const count = Math.max(1, Math.round(distance(...edge) / usual));
    return Array.from({ length: count }, (_, at) => ({
      ...stepFrom(between(...edge, (at + 0.5) / count), rotation + inwards, height / 2),
      src,
      sort: 2,
      width: distance(...edge) / count,
      height,
      rotation,
    }));
  });
}

export function artOf(work: Work): Piece[] {
  const { size } = work.scene.grid;
  const wire = hazardsOf(work, "wire", work.built).map(({ x, y, elevation }): Piece => ({
    x,
    y,
    elevation,
    src: asset("wire"),
    width: size,
    height: size,
    rotation: 0,
    sort: 4,
  }));
  if (!work.art || work.outline.length === 0) return wire;
  return [...(work.plan.blueprint === "house" ? fortified(work) : dugOut(work)), ...wire];
}
