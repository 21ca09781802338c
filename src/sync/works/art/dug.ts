// This file lays out the art of works that are dug into the ground.
import { bandJoints, type Joint, jointsOf, linksOf } from "../../../geometry/centre-line.js";
import { bearing, between, centreOf, contains, distance, distanceToOutline } from "../../../geometry/plane.js";
import { capacityOf } from "../../../rules/works/plan.js";
import type { Condition } from "../../../state/works/cover.js";
import { hasBuilt } from "../../../state/works/work.js";
import type { Piece } from "./piece.js";
import type { Subject } from "./subject.js";
import { dressed } from "./wear.js";

/**
 * Returns the width of a hole or a ditch in pixels. The width is rounded to tenths of a space, so that neighbouring
 * pieces match, and is never too narrow for a token to stand in.
 */
function breadthOf({ grid }: Subject, width: number): number {
  const { size } = grid;
  return (size * Math.max(8, Math.round((10 * width) / size))) / 10;
}

const orCentre = ({ bounds, grid }: Subject, joints: Joint[]): Joint[] =>
  joints.length > 0 ? joints : [{ ...centreOf(bounds), width: grid.size }];

/** Places one picture on each joint. */
function over(subject: Subject, joints: Joint[], sort: number): Omit<Piece, "src">[] {
  return joints.map(({ x, y, width }) => {
    const across = breadthOf(subject, width) * 1.4;
    return { x, y, sort, width: across, height: across, rotation: 0 };
  });
}

/** Places one picture between each joint and the next. */
function along(subject: Subject, links: [Joint, Joint][], sort: number): Omit<Piece, "src">[] {
  return links.map(([from, to]) => {
    const across = breadthOf(subject, Math.max(from.width, to.width));
    // The centres of the picture's two ends are 3/8 of its width apart.
    const width = (Math.max(distance(from, to), across * 0.6) * 8) / 3;
    // The picture would fit either way round, but the light in the art should fall the same way on every piece.
    const rotation = bearing(from, to) % 180;
    return { ...between(from, to), sort, width, height: across * 1.35, rotation };
  });
}

const netOver = (subject: Subject, joints: Joint[]): Piece[] =>
  hasBuilt(subject, "concealment") ? dressed(subject, over(subject, joints, 3), () => "camouflage") : [];

/** Lists one hole for each space that the work holds, or otherwise a single hole that is as large as fits. */
function holesOf({ grid, outline, bounds, plan }: Subject): Joint[] {
  const band = bandJoints(grid, outline);
  if (band.length > 0 && band.length <= capacityOf(plan)) return band;
  const centre = centreOf(bounds);
  if (!contains(outline, centre)) return jointsOf(grid, outline).slice(0, 1);
  return [{ ...centre, width: 2 * distanceToOutline(centre, outline) }];
}

export function paintHoles(subject: Subject): Piece[] {
  const holes = orCentre(subject, holesOf(subject));
  return [
    ...dressed(subject, over(subject, holes, 2), (condition) => `foxhole-${condition}`),
    ...netOver(subject, holes),
  ];
}

export function paintDitch(subject: Subject): Piece[] {
  const { grid, outline, isBent } = subject;
  const bentJoints = isBent ? subject.course().spaces.map((space) => ({ ...space, width: grid.size })) : undefined;
  const joints = bentJoints ?? orCentre(subject, jointsOf(grid, outline));
  const links =
    bentJoints?.slice(1).map((to, index): [Joint, Joint] => [bentJoints[index] ?? to, to]) ?? linksOf(joints, outline);
  const getRimStyle = (condition: Condition): string =>
    condition === "finished" && hasBuilt(subject, "sandbags") ? "sandbags" : condition;
  return [
    ...dressed(subject, along(subject, links, 1), (condition) => `trench-rim-${getRimStyle(condition)}`),
    ...dressed(subject, along(subject, links, 2), (condition) => `trench-floor-${condition}`),
    ...netOver(subject, joints),
  ];
}
