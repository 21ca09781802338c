import { type Box, computeBounds, type Ring, toRing } from "../geometry/plane.js";
import { hasFlag } from "./flags.js";
import { getGroundElevation } from "./versions.js";

export const getRegionOutline = (region: RegionDocument): Ring[] => region.polygons.map(({ points }) => toRing(points));

export const getRegionBounds = (region: RegionDocument): Box => computeBounds(getRegionOutline(region).flat());

/**
 * Returns the elevation at which a token stands in a Region: the ground if the Region reaches it, or else the Region's
 * bottom.
 */
export function getFloorElevation(region: RegionDocument): number {
  const { bottom, top } = region.elevation;
  const ground = getGroundElevation(region);
  if (bottom === null || !Number.isFinite(bottom)) return ground;
  return bottom < ground && (top ?? Infinity) > ground ? ground : bottom;
}

export const toPolygonShape = (ring: Ring): { type: "polygon"; points: number[] } => ({
  type: "polygon",
  points: ring.flatMap(({ x, y }) => [Math.round(x), Math.round(y)]),
});

/** Returns true if Dig In drew the Region for a sitrep, either as a zone or around an objective. */
export const isDrawnZone = (region: RegionDocument): boolean => hasFlag(region, "made") || hasFlag(region, "zone");
