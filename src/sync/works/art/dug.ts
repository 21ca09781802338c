// This file lays out the art of works that are dug into the ground.
import { type Joint, linkJoints, listBandJoints, listJoints } from "../../../geometry/centre-line.js";
import {
  containsPoint,
  getBoxCentre,
  interpolatePoint,
  measureBearing,
  measureDistance,
  measureDistanceToOutline,
} from "../../../geometry/plane.js";
import { getPlanCapacity } from "../../../rules/works/plan.js";
import type { WorkCondition } from "../../../state/works/cover.js";
import { hasBuilt } from "../../../state/works/work.js";
import type { ArtPiece } from "./piece.js";
import type { ArtSubject } from "./subject.js";
import { assignPictures } from "./wear.js";

/**
 * Returns the width of a hole or a ditch in pixels. The width is rounded to tenths of a space, so that neighbouring
 * pieces match, and is never too narrow for a token to stand in.
 */
function computeBreadth({ grid }: ArtSubject, width: number): number {
  const { size } = grid;
  return (size * Math.max(8, Math.round((10 * width) / size))) / 10;
}

const defaultToCentreJoint = ({ bounds, grid }: ArtSubject, joints: Joint[]): Joint[] =>
  joints.length > 0 ? joints : [{ ...getBoxCentre(bounds), width: grid.size }];

/** Places one picture on each joint. */
function placeOnJoints(subject: ArtSubject, joints: Joint[], sort: number): Omit<ArtPiece, "src">[] {
  return joints.map(({ x, y, width }) => {
    const across = computeBreadth(subject, width) * 1.4;
    return { x, y, sort, width: across, height: across, rotation: 0 };
  });
}

/** Places one picture between each joint and the next. */
function placeAlongLinks(subject: ArtSubject, links: [Joint, Joint][], sort: number): Omit<ArtPiece, "src">[] {
  return links.map(([from, to]) => {
    const across = computeBreadth(subject, Math.max(from.width, to.width));
    // The centres of the picture's two ends are 3/8 of its width apart.
    const width = (Math.max(measureDistance(from, to), across * 0.6) * 8) / 3;
    // The picture would fit either way round, but the light in the art should fall the same way on every piece.
    const rotation = measureBearing(from, to) % 180;
    return { ...interpolatePoint(from, to), sort, width, height: across * 1.35, rotation };
  });
}

const paintCamouflage = (subject: ArtSubject, joints: Joint[]): ArtPiece[] =>
  hasBuilt(subject, "concealment")
    ? assignPictures(subject, placeOnJoints(subject, joints, 3), () => "camouflage")
    : [];

/** Lists one hole for each space that the work holds, or otherwise a single hole that is as large as fits. */
function listHoles({ grid, outline, bounds, plan }: ArtSubject): Joint[] {
  const band = listBandJoints(grid, outline);
  if (band.length > 0 && band.length <= getPlanCapacity(plan)) return band;
  const centre = getBoxCentre(bounds);
  if (!containsPoint(outline, centre)) return listJoints(grid, outline).slice(0, 1);
  return [{ ...centre, width: 2 * measureDistanceToOutline(centre, outline) }];
}

export function paintHoles(subject: ArtSubject): ArtPiece[] {
  const holes = defaultToCentreJoint(subject, listHoles(subject));
  return [
    ...assignPictures(subject, placeOnJoints(subject, holes, 2), (condition) => `foxhole-${condition}`),
    ...paintCamouflage(subject, holes),
  ];
}

export function paintDitch(subject: ArtSubject): ArtPiece[] {
  const { grid, outline, isBent } = subject;
  const bentJoints = isBent ? subject.course().spaces.map((space) => ({ ...space, width: grid.size })) : undefined;
  const joints = bentJoints ?? defaultToCentreJoint(subject, listJoints(grid, outline));
  const links =
    bentJoints?.slice(1).map((to, index): [Joint, Joint] => [bentJoints[index] ?? to, to]) ??
    linkJoints(joints, outline);
  const getRimStyle = (condition: WorkCondition): string =>
    condition === "finished" && hasBuilt(subject, "sandbags") ? "sandbags" : condition;
  return [
    ...assignPictures(
      subject,
      placeAlongLinks(subject, links, 1),
      (condition) => `trench-rim-${getRimStyle(condition)}`,
    ),
    ...assignPictures(subject, placeAlongLinks(subject, links, 2), (condition) => `trench-floor-${condition}`),
    ...paintCamouflage(subject, joints),
  ];
}
