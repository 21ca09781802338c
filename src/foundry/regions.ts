import { boundsOf, type Box, type Ring, toRing } from "../geometry/plane.js";
import { hasFlag } from "./flags.js";
import { groundOf } from "./versions.js";

export const outlineOf = (region: RegionDocument): Ring[] => region.polygons.map(({ points }) => toRing(points));

export const boundsOfRegion = (region: RegionDocument): Box => boundsOf(outlineOf(region).flat());

/** The elevation that one stands at in a Region: the ground if it reaches there, or else its bottom. */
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

/** Whether Dig In drew it for a sitrep: as a zone, or around an objective. */
export const isDrawnZone = (region: RegionDocument): boolean => hasFlag(region, "made") || hasFlag(region, "zone");
