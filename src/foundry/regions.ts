import { type Box, computeBounds, containsPoint, type Point, type Ring, toRing } from "../geometry/plane.js";
import { hasFlag } from "./flags.js";
import { findLowestLevel, getGroundElevation, type Spot } from "./versions.js";

export const getRegionOutline = (region: RegionDocument): Ring[] => region.polygons.map(({ points }) => toRing(points));

export const getRegionBounds = (region: RegionDocument): Box => computeBounds(getRegionOutline(region).flat());

/** Returns the two ends of a Region's height. An end that the Region leaves open is infinite. */
export const getHeightRange = ({ elevation }: RegionDocument): { bottom: number; top: number } => ({
  bottom: elevation.bottom ?? -Infinity,
  top: elevation.top ?? Infinity,
});

/**
 * Returns the elevation at which a token stands in a Region: the ground if the Region reaches it, or else the Region's
 * bottom. A Region that lies below the ground and has no bottom is taken to be one space high.
 */
export function getFloorElevation(region: RegionDocument): number {
  const { bottom, top } = getHeightRange(region);
  const ground = getGroundElevation(region);
  if (Number.isFinite(bottom)) return bottom < ground && top > ground ? ground : bottom;
  return top >= ground ? ground : top - (region.parent?.grid.distance ?? 1);
}

/**
 * Returns whether an elevation is between a Region's bottom and its top. The top itself is left out, because it is the
 * floor of the storey above, unless it is the Region's own floor too.
 */
export function isWithinHeight(region: RegionDocument, elevation: number): boolean {
  const { bottom, top } = getHeightRange(region);
  return elevation >= bottom && (elevation < top || elevation === getFloorElevation(region));
}

export const toPolygonShape = (ring: Ring): { type: "polygon"; points: number[] } => ({
  type: "polygon",
  points: ring.flatMap(({ x, y }) => [Math.round(x), Math.round(y)]),
});

/** Converts an outline to a Region's shapes. Foundry applies them in order, so the outer rings come first. */
export function toPolygonShapes(rings: Ring[]): object[] {
  const countRingsAround = (ring: Ring): number =>
    rings.filter((other) => other !== ring && ring.every((corner) => containsPoint([other], corner))).length;
  return rings
    .map((ring) => ({ ring, depth: countRingsAround(ring) }))
    .sort((a, b) => a.depth - b.depth)
    .map(({ ring, depth }) => ({ ...toPolygonShape(ring), ...(depth % 2 === 1 && { hole: true }) }));
}

/** Returns true if Dig In drew the Region for a sitrep, either as a zone or around an objective. */
export const isDrawnZone = (region: RegionDocument): boolean => hasFlag(region, "made") || hasFlag(region, "zone");

/** Returns the spot at a point of a Region, on its level. The spot is on the Region's floor unless told otherwise. */
export function toSpotOnFloor(region: RegionDocument, { x, y }: Point, elevation = getFloorElevation(region)): Spot {
  const level = findLowestLevel(region)?.id;
  return { x, y, elevation, ...(level && { level }) };
}
