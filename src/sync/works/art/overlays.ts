// This file lays out the pictures that go over any art: damage to a section, and an enclosure's entrance.
import { asset } from "../../../foundry/module.js";
import { interpolatePoint } from "../../../geometry/plane.js";
import { getOutwardBearing } from "../../../geometry/union.js";
import { isBuilding, isWall } from "../../../rules/works/plan.js";
import type { ArtPiece } from "./piece.js";
import type { ArtSubject, SectionLook } from "./subject.js";

const DAMAGE_PICTURES: Partial<Record<SectionLook, string>> = { worn: "cracks", fallen: "rubble" };

const OVERLAY_SORT = 4;

/** Marks each damaged or fallen section, for art that has no pictures of its own for them. */
export function paintDamage(subject: ArtSubject): ArtPiece[] {
  const hasSections = isWall(subject.plan) || (subject.isDamaged && !isBuilding(subject.plan));
  const across = 1.1 * subject.grid.size;
  return (hasSections ? subject.course().spaces : []).flatMap(({ x, y }, index) => {
    const name = DAMAGE_PICTURES[subject.lookOf(index)];
    const rotation = (index * 90) % 360;
    return name ? { x, y, src: asset(name), width: across, height: across, rotation, sort: OVERLAY_SORT } : [];
  });
}

export function paintEntrance({ entrance, grid }: ArtSubject): ArtPiece[] {
  if (!entrance) return [];
  const across = 0.8 * grid.size;
  const rotation = getOutwardBearing(entrance);
  return [
    { ...interpolatePoint(...entrance), src: asset("entrance"), width: across, height: across, rotation, sort: 3 },
  ];
}
