import * as v from "valibot";
import { flagged, flagsOf } from "../../foundry/flags.js";
import { directionsOf, isOnMap, snap } from "../../foundry/grid.js";
import { polygon } from "../../foundry/regions.js";
import { onLevels, type Spot } from "../../foundry/versions.js";
import {
  between,
  boundsOf,
  centreOf,
  distance,
  nearest,
  stepFrom,
  toRing,
  type Box,
  type Point,
  type Ring,
  type Segment,
} from "../../geometry/plane.js";
import { capacityOf, isBuilding, type Plan } from "../../rules/works/plan.js";
import { Finite, PointSchema, Positive } from "../../storage/values.js";
import type { Work } from "./work.js";

/** How Dig In laid out a Region of its own. A Region that the GM drew has none. */
const Laid = v.object({ capacity: Positive, direction: Finite, start: PointSchema });
export type Laid = v.InferOutput<typeof Laid>;

export const isOurRegion = (region: RegionDocument): boolean => flagsOf(region).laid !== undefined;

/** A band one space wide, over a line of as many spaces as it holds. */
function band(scene: Scene, laid: Laid): Ring {
  const { direction, capacity } = laid;
  const half = scene.grid.size / 2;
  const [start, next] = firstStep(scene, laid);
  const tail = between(start, next, -0.5);
  const head = between(start, next, capacity - 0.5);
  return [
    stepFrom(tail, direction - 90, half),
    stepFrom(head, direction - 90, half),
    stepFrom(head, direction + 90, half),
    stepFrom(tail, direction + 90, half),
  ];
}

/** A block of at least as many spaces as it holds, as near to square as can be. */
function block({ grid }: Scene, { start, capacity }: Laid): Ring {
  const columns = Math.ceil(Math.sqrt(capacity));
  const origin = grid.isGridless ? null : grid.getOffset(start);
  const centres = Array.from({ length: columns * Math.ceil(capacity / columns) }, (_, at) => {
    const i = Math.floor(at / columns);
    const j = at % columns;
    if (origin) return grid.getCenterPoint({ i: origin.i + i, j: origin.j + j });
    return { x: start.x + j * grid.size, y: start.y + i * grid.size };
  });
  const { x, y, width, height } = boundsOf(centres);
  const margin = grid.size * (grid.isHexagonal ? 0.45 : 0.5);
  const left = x - margin;
  const top = y - margin;
  const right = x + width + margin;
  const bottom = y + height + margin;
  return toRing([left, top, right, top, right, bottom, left, bottom]);
}

/** In whole pixels, as it is stored. */
const ringFor = (scene: Scene, plan: Plan, laid: Laid): Ring =>
  (isBuilding(plan) ? block : band)(scene, laid).map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));

/** Whether a plan's footprint looks different in another direction. */
export const hasDirection = (plan: Plan): boolean => !isBuilding(plan) && capacityOf(plan) > 1;

/** From the middle of the first space to that of the second. */
export const firstStep = (scene: Scene, { start, direction }: Laid): Segment => [
  start,
  snap(scene, stepFrom(start, direction, scene.grid.size)),
];

/** How far a box sticks out of the map, less what a hex at its edge does anyway: below 0 to the left or the top. */
function overhang({ dimensions, grid }: Scene, { x, y, width, height }: Box): Point {
  const past = (start: number, length: number, mapStart: number, mapLength: number): number => {
    const before = Math.max(0, mapStart - start - grid.size * 0.55);
    const after = Math.max(0, start + length - mapStart - mapLength - grid.size * 0.55);
    return length > mapLength ? 0 : after - before;
  };
  const { sceneX, sceneY, sceneWidth, sceneHeight } = dimensions;
  return { x: past(x, width, sceneX, sceneWidth), y: past(y, height, sceneY, sceneHeight) };
}

/** Slides works that start on the map until all of them are on it. Those that start in its margin are meant to be there. */
function keptOnMap(scene: Scene, plan: Plan, asked: Laid): Laid {
  const { size } = scene.grid;
  if (!isOnMap(scene, asked.start)) return asked;
  let laid = asked;
  for (let steps = 0; steps < asked.capacity; steps++) {
    const { x, y } = overhang(scene, boundsOf(ringFor(scene, plan, laid)));
    if (x === 0 && y === 0) break;
    laid = {
      ...laid,
      start: snap(scene, { x: laid.start.x - Math.sign(x) * size, y: laid.start.y - Math.sign(y) * size }),
    };
  }
  return laid;
}

/**
 * The shape and the place of a Region for a plan that starts at `spot` and runs in the grid's direction nearest to `towards`.
 * Unless the spot is `exact`, they slide until they are on the map.
 */
export function layOut(
  scene: Scene,
  plan: Plan,
  spot: Spot,
  towards: number,
  exact = false,
): { data: object; laid: Laid; ring: Ring } {
  const turn = (degrees: number): number => 180 - Math.abs(180 - Math.abs(degrees - towards));
  const asked = {
    capacity: capacityOf(plan),
    direction: nearest(directionsOf(scene), turn) ?? 0,
    start: snap(scene, spot),
  };
  const laid = exact ? asked : keptOnMap(scene, plan, asked);
  const ring = ringFor(scene, plan, laid);
  const top = isBuilding(plan) ? null : spot.elevation + scene.grid.distance / 2;
  const data = {
    shapes: [polygon(ring)],
    elevation: { bottom: spot.elevation, top },
    ...onLevels(spot.level ? [spot.level] : []),
  };
  return { data, laid, ring };
}

/** The update that fits one of our Regions to a changed capacity, wherever it now is. One that the GM reshaped is left. */
export function refit({ scene, region, outline, ...work }: Work): object | null {
  // An upgrade gives no room until it is finished.
  const plan = work.built ?? work.plan;
  const { laid } = flagsOf(region);
  const capacity = capacityOf(plan);
  const [ring, other] = outline;
  if (!v.is(Laid, laid) || laid.capacity === capacity || !ring || other) return null;
  const before = ringFor(scene, plan, laid);
  const was = boundsOf(before);
  const is = boundsOf(ring);
  const moved = ({ x, y }: Point): Point => ({ x: x + is.x - was.x, y: y + is.y - was.y });
  const same = ring.length === 4 && before.every((corner) => ring.some((point) => distance(point, moved(corner)) < 3));
  if (!same) return null;
  const shapes = [polygon(ringFor(scene, plan, { ...laid, capacity }).map(moved))];
  return { shapes, ...flagged({ laid: { capacity } }) };
}

/** How one of our Regions lies now, wherever Foundry or the GM has taken it. Undefined for one that the GM drew. */
export function laidNow({ scene, region, plan, bounds }: Work): Laid | undefined {
  const { laid } = flagsOf(region);
  if (!v.is(Laid, laid)) return undefined;
  const was = centreOf(boundsOf(ringFor(scene, plan, laid)));
  const is = centreOf(bounds);
  return { ...laid, start: snap(scene, { x: laid.start.x + is.x - was.x, y: laid.start.y + is.y - was.y }) };
}
