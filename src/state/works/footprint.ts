// This file computes a work's footprint, which is the shape of the Region that Dig In draws for it.
import { getNearestDirection, getNextSpace, isOnMap, snapToSpace } from "../../foundry/grid.js";
import { toPolygonShape } from "../../foundry/regions.js";
import { buildLevelsData, type Spot } from "../../foundry/versions.js";
import { buildBandOutline } from "../../geometry/course.js";
import {
  type Box,
  computeBounds,
  interpolatePoint,
  offsetPoint,
  type Point,
  type Ring,
  type Segment,
  toRing,
} from "../../geometry/plane.js";
import { getBlueprint, getPlanSize, isBuilding, type Plan } from "../../rules/works/plan.js";
import type { RegionLayout } from "../../storage/flag-values.js";

/** Lists the centres of a line's spaces, in order. A line that is cut short keeps the steps that it does not take. */
export function listLineSpaces(scene: Scene, { start, direction, steps, capacity }: RegionLayout): Point[] {
  let here = start;
  const further = (steps?.slice(0, capacity - 1) ?? new Array<number>(capacity - 1).fill(0)).map(
    (turn) => (here = getNextSpace(scene, here, direction + turn)),
  );
  return [start, ...further];
}

/** Returns the outline of a straight band. A band wider than one space has its other rows to the right of the first. */
function computeBandOutline(scene: Scene, laid: RegionLayout): Ring {
  const { direction, capacity, width = 1 } = laid;
  const { size, isHexagonal } = scene.grid;
  const left = size / 2;
  const right = left + (width - 1) * size * (isHexagonal ? Math.sqrt(3) / 2 : 1);
  const [start, next] = getFirstStep(scene, laid);
  // Every other row of hexes is shifted by half a space, and the ends must not run through their centres.
  const behind = isHexagonal && width > 1 ? 0.25 : 0.5;
  const tail = interpolatePoint(start, next, -behind);
  const head = interpolatePoint(start, next, capacity / width - behind);
  return [
    offsetPoint(tail, direction - 90, left),
    offsetPoint(head, direction - 90, left),
    offsetPoint(head, direction + 90, right),
    offsetPoint(tail, direction + 90, right),
  ];
}

/** Returns the outline of a block that has at least `capacity` spaces and is as near to square as possible. */
function computeSquareOutline({ grid }: Scene, { start, capacity }: RegionLayout): Ring {
  const columns = Math.ceil(Math.sqrt(capacity));
  const origin = grid.isGridless ? null : grid.getOffset(start);
  const centres = Array.from({ length: columns * Math.ceil(capacity / columns) }, (_, index) => {
    const i = Math.floor(index / columns);
    const j = index % columns;
    if (origin) return grid.getCenterPoint({ i: origin.i + i, j: origin.j + j });
    return { x: start.x + j * grid.size, y: start.y + i * grid.size };
  });
  const { x, y, width, height } = computeBounds(centres);
  const margin = grid.size * (grid.isHexagonal ? 0.45 : 0.5);
  const left = x - margin;
  const top = y - margin;
  const right = x + width + margin;
  const bottom = y + height + margin;
  return toRing([left, top, right, top, right, bottom, left, bottom]);
}

type Extent = Pick<RegionLayout, "capacity" | "width">;

export function getPlanExtent(plan: Plan): Extent {
  const { length, width } = getPlanSize(plan);
  return { capacity: length * width, ...(width > 1 && { width }) };
}

const isBlock = (plan: Plan, { capacity, width }: Extent): boolean =>
  width ? capacity === width ** 2 : isBuilding(plan) && !getBlueprint(plan).size;

function computeExactOutline(scene: Scene, plan: Plan, laid: RegionLayout): Ring {
  if (laid.steps && laid.capacity > 1) return buildBandOutline(listLineSpaces(scene, laid), scene.grid.size);
  return (isBlock(plan, laid) ? computeSquareOutline : computeBandOutline)(scene, laid);
}

/** Returns the outline rounded to whole pixels, as it is stored. */
export const computeFootprintOutline = (scene: Scene, plan: Plan, laid: RegionLayout): Ring =>
  computeExactOutline(scene, plan, laid).map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));

/** Returns whether a plan's footprint looks different when it is turned to another direction. */
export const hasDirection = (plan: Plan): boolean =>
  !isBlock(plan, getPlanExtent(plan)) && getPlanExtent(plan).capacity > 1;

/** Returns the segment from the centre of the work's first space to the centre of its second. */
export const getFirstStep = (scene: Scene, { start, direction }: RegionLayout): Segment => [
  start,
  snapToSpace(scene, offsetPoint(start, direction, scene.grid.size)),
];

/**
 * Measures how far a box sticks out of the map, beyond the amount by which a hex at the map's edge does anyway. The
 * result is negative at the left or the top.
 */
function measureOverhang({ dimensions, grid }: Scene, { x, y, width, height }: Box): Point {
  const measureAxis = (start: number, length: number, mapStart: number, mapLength: number): number => {
    const before = Math.max(0, mapStart - start - grid.size * 0.55);
    const after = Math.max(0, start + length - mapStart - mapLength - grid.size * 0.55);
    return length > mapLength ? 0 : after - before;
  };
  const { sceneX, sceneY, sceneWidth, sceneHeight } = dimensions;
  return { x: measureAxis(x, width, sceneX, sceneWidth), y: measureAxis(y, height, sceneY, sceneHeight) };
}

/**
 * Slides a work that starts on the map until all of it is on the map. A work that starts in the scene's margin is meant
 * to be there, and is not moved.
 */
function slideOntoMap(scene: Scene, plan: Plan, requested: RegionLayout): RegionLayout {
  const { size } = scene.grid;
  if (!isOnMap(scene, requested.start)) return requested;
  let laid = requested;
  for (let steps = 0; steps < requested.capacity; steps++) {
    const { x, y } = measureOverhang(scene, computeBounds(computeFootprintOutline(scene, plan, laid)));
    if (x === 0 && y === 0) break;
    laid = {
      ...laid,
      start: snapToSpace(scene, { x: laid.start.x - Math.sign(x) * size, y: laid.start.y - Math.sign(y) * size }),
    };
  }
  return laid;
}

/** A siting says where a work goes: it starts at `spot`, and runs in the grid direction nearest to `direction`. */
export interface Siting {
  spot: Spot;
  direction: number;
  steps?: number[];
  /** If this is true, the work stays exactly at `spot` and does not slide onto the map. */
  exact?: boolean;
}

export interface Footprint {
  /** The data holds the Region's shape, heights and level. */
  data: object;
  laid: RegionLayout;
  ring: Ring;
}

export function computeFootprint(scene: Scene, plan: Plan, { spot, direction, steps, exact }: Siting): Footprint {
  const extent = getPlanExtent(plan);
  const requested = {
    ...extent,
    direction: getNearestDirection(scene, isBlock(plan, extent) ? 0 : direction),
    start: snapToSpace(scene, spot),
    ...(steps && { steps }),
  };
  const laid = exact ? requested : slideOntoMap(scene, plan, requested);
  const ring = computeFootprintOutline(scene, plan, laid);
  const height = ((getBlueprint(plan).raises ?? 0) + 0.5) * scene.grid.distance;
  const top = isBuilding(plan) ? null : spot.elevation + height;
  const data = {
    shapes: [toPolygonShape(ring)],
    elevation: { bottom: spot.elevation, top },
    ...buildLevelsData(spot.level ? [spot.level] : []),
  };
  return { data, laid, ring };
}

/** Returns whether a plan is laid out as a single row of spaces, and not as a block or a wider band. */
export function isLaidAsLine(plan: Plan): boolean {
  const extent = getPlanExtent(plan);
  return !extent.width && !isBlock(plan, extent);
}
