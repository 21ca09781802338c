// This file compares a Region that Dig In laid out with what the GM, or a change of plan, has made of it since.
import { buildFlagData, hasFlag, readFlag } from "../../foundry/flags.js";
import { snapToSpace } from "../../foundry/grid.js";
import { toPolygonShape } from "../../foundry/regions.js";
import {
  computeBounds,
  containsPoint,
  getBoxCentre,
  measureDistanceToOutline,
  type Point,
  type Ring,
} from "../../geometry/plane.js";
import type { RegionLayout } from "../../storage/flag-values.js";
import { computeFootprintOutline, getPlanExtent, isLaidAsLine, listLineSpaces } from "./footprint.js";
import type { SeenWork, Work } from "./work.js";

export const isOurRegion = (region: RegionDocument): boolean => hasFlag(region, "laid");

/**
 * Returns the update that resizes a Region that Dig In drew to a changed capacity, wherever the Region currently is.
 * Returns null if the capacity is unchanged or the GM has reshaped the Region.
 */
export function buildRefitUpdate({ scene, region, outline, ...work }: Work): object | null {
  // An upgrade adds no room until it is finished.
  const plan = work.built ?? work.plan;
  const laid = readFlag(region, "laid");
  const { capacity } = getPlanExtent(plan);
  const [ring, other] = outline;
  if (!laid || laid.capacity === capacity || !ring || other) return null;
  const before = computeFootprintOutline(scene, plan, laid);
  const original = computeBounds(before);
  const current = computeBounds(ring);
  const shiftPoint = ({ x, y }: Point): Point => ({ x: x + current.x - original.x, y: y + current.y - original.y });
  const liesOn = (corners: Ring, other: Ring): boolean =>
    corners.every((corner) => measureDistanceToOutline(corner, [other]) < 3);
  const isSameShape = liesOn(before.map(shiftPoint), ring) && liesOn(ring, before.map(shiftPoint));
  if (!isSameShape) return null;
  const shapes = [toPolygonShape(computeFootprintOutline(scene, plan, { ...laid, capacity }).map(shiftPoint))];
  return { shapes, ...buildFlagData({ laid: { capacity } }) };
}

/**
 * Returns a Region's `laid` flag, with the start shifted to wherever Foundry or the GM has moved the Region. Returns
 * undefined for a Region that the GM drew.
 */
export function findCurrentLaid({ scene, region, plan, bounds }: SeenWork): RegionLayout | undefined {
  const laid = readFlag(region, "laid");
  if (!laid) return undefined;
  const original = getBoxCentre(computeBounds(computeFootprintOutline(scene, plan, laid)));
  const current = getBoxCentre(bounds);
  return {
    ...laid,
    start: snapToSpace(scene, { x: laid.start.x + current.x - original.x, y: laid.start.y + current.y - original.y }),
  };
}

/** Returns how Dig In laid a work out, unless the GM drew its Region or has reshaped it. */
export function findUnchangedLaid(work: Work): RegionLayout | undefined {
  const { scene, plan, bounds } = work;
  const laid = findCurrentLaid(work);
  if (!laid) return undefined;
  const { width, height } = computeBounds(computeFootprintOutline(scene, plan, laid));
  return Math.abs(width - bounds.width) + Math.abs(height - bounds.height) < 5 ? laid : undefined;
}

/**
 * Lists the spaces of a line that Dig In laid out, in order. Returns undefined for any other shape, and once the GM has
 * reshaped the line.
 */
export function findLaidLine(work: Work): Point[] | undefined {
  const laid = isLaidAsLine(work.plan) && findUnchangedLaid(work);
  const spaces = laid ? listLineSpaces(work.scene, laid) : undefined;
  return spaces?.every((space) => containsPoint(work.outline, space)) ? spaces : undefined;
}
