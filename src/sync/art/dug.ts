// The art of works that are dug into the ground.
import { asset } from "../../foundry/module.js";
import { bandJoints, jointsOf, linksOf, type Joint } from "../../geometry/centre-line.js";
import { bearing, between, centreOf, contains, distance, distanceToOutline } from "../../geometry/plane.js";
import { capacityOf } from "../../rules/works/plan.js";
import { conditionOf } from "../../state/works/cover.js";
import { hasBuilt, type Work } from "../../state/works/work.js";
import type { Piece } from "./piece.js";

/** In tenths of a space, so that neighbouring pieces match; and never too narrow for a token to stand in. */
function breadthOf({ scene }: Work, width: number): number {
  const { size } = scene.grid;
  return (size * Math.max(8, Math.round((10 * width) / size))) / 10;
}

const orCentre = ({ bounds, scene }: Work, joints: Joint[]): Joint[] =>
  joints.length > 0 ? joints : [{ ...centreOf(bounds), width: scene.grid.size }];

/** One picture on each joint. */
function over(work: Work, joints: Joint[], src: string, sort: number): Piece[] {
  return joints.map(({ x, y, width }) => {
    const across = breadthOf(work, width) * 1.4;
    return { x, y, src, sort, width: across, height: across, rotation: 0 };
  });
}

/** One picture from each joint to the next. */
function along(work: Work, joints: Joint[], src: string, sort: number): Piece[] {
  return linksOf(joints, work.outline).map(([from, to]) => {
    const across = breadthOf(work, Math.max(from.width, to.width));
    // The art's two end-centres are 3/8 of its width apart.
    const width = (Math.max(distance(from, to), across * 0.6) * 8) / 3;
    // Either way round would fit, but the light in the art should fall alike on every piece.
    const rotation = bearing(from, to) % 180;
    return { ...between(from, to), src, sort, width, height: across * 1.35, rotation };
  });
}

const netOver = (work: Work, joints: Joint[]): Piece[] =>
  hasBuilt(work, "concealment") ? over(work, joints, asset("camouflage"), 3) : [];

/** One hole for each space that it holds, or else one as large as fits. */
function holesOf({ scene, outline, bounds, plan }: Work): Joint[] {
  const band = bandJoints(scene.grid, outline);
  if (band.length > 0 && band.length <= capacityOf(plan)) return band;
  const centre = centreOf(bounds);
  if (!contains(outline, centre)) return jointsOf(scene.grid, outline).slice(0, 1);
  return [{ ...centre, width: 2 * distanceToOutline(centre, outline) }];
}

export function paintHoles(work: Work): Piece[] {
  const holes = orCentre(work, holesOf(work));
  return [...over(work, holes, asset(`foxhole-${conditionOf(work)}`), 2), ...netOver(work, holes)];
}

export function paintDitch(work: Work): Piece[] {
  const joints = orCentre(work, jointsOf(work.scene.grid, work.outline));
  const condition = conditionOf(work);
  const rim = condition === "finished" && hasBuilt(work, "sandbags") ? "sandbags" : condition;
  return [
    ...along(work, joints, asset(`trench-rim-${rim}`), 1),
    ...along(work, joints, asset(`trench-floor-${condition}`), 2),
    ...netOver(work, joints),
  ];
}
