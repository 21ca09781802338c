import { boundsOf, type Box, type Ring, toRing } from "../geometry/plane.js";
import { hasFlag } from "./flags.js";
import { groundOf } from "./versions.js";

export const outlineOf = (region: RegionDocument): Ring[] => region.polygons.map(({ points }) => toRing(points));

export const boundsOfRegion = (region: RegionDocument): Box => boundsOf(outlineOf(region).flat());

/**
 * Returns the elevation at which a token stands in a Region: the ground if the Region reaches it, or else the Region's
 * bottom.
 */
export function floorOf(region: RegionDocument): number {
  const { bottom, top } = region.elevation;
  const ground = groundOf(region);
  if (bottom === null || !Number.isFinite(bottom)) return ground;
  return bottom < ground && (top ?? Infinity) > ground ? ground : bottom;
}

export const polygon = (ring: Ring): { type: "polygon"; points: number[] } => ({
  type: "polygon",
  points: ring.flatMap(({ x, y }) => [Math.round(x), Math.round(y)]),
});

/** Returns true if Dig In drew the Region for a sitrep, either as a zone or around an objective. */
export const isDrawnZone = (region: RegionDocument): boolean => hasFlag(region, "made") || hasFlag(region, "zone");
