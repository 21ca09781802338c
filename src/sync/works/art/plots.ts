// This file lays out the art of works that have one picture over their whole area.
import { asset } from "../../../foundry/module.js";
import { getBoxCentre, measureBearing, measureDistance } from "../../../geometry/plane.js";
import { hasBuilt } from "../../../state/works/work.js";
import type { ArtPiece } from "./piece.js";
import type { ArtSubject } from "./subject.js";

/** The picture is enlarged by this factor, so that its edge lies outside the work's spaces, where no token hides it. */
const OVERHANG = 1.25;

/**
 * Fits one picture to a work. The picture follows the sides of a rectangular outline, however that is turned, and
 * otherwise covers the outline's bounding box.
 */
export function fitPieceToOutline(
  { outline, bounds }: ArtSubject,
  sort: number,
  overhang = OVERHANG,
): Omit<ArtPiece, "src"> {
  const [a, b, c, d, fifthCorner] = outline.flat();
  const isRectangle = a && b && c && d && !fifthCorner && Math.abs(measureDistance(a, c) - measureDistance(b, d)) < 3;
  const { width, height, rotation } = isRectangle
    ? { width: measureDistance(a, b), height: measureDistance(b, c), rotation: measureBearing(a, b) % 180 }
    : { ...bounds, rotation: 0 };
  return { ...getBoxCentre(bounds), width: width * overhang, height: height * overhang, rotation, sort };
}

/** Lays out a bunker or a pit. The assets include a picture of `name` for each condition. */
function paintShelter(subject: ArtSubject, name: "bunker" | "pit"): ArtPiece[] {
  const hasSandbags = subject.condition === "finished" && hasBuilt(subject, "sandbags");
  return [
    { ...fitPieceToOutline(subject, 1), src: asset(`${name}-${subject.condition}`) },
    ...(hasSandbags ? [{ ...fitPieceToOutline(subject, 2), src: asset(`${name}-sandbags`) }] : []),
    ...(hasBuilt(subject, "concealment") ? [{ ...fitPieceToOutline(subject, 3), src: asset("camouflage") }] : []),
  ];
}

export const paintBunker = (subject: ArtSubject): ArtPiece[] => paintShelter(subject, "bunker");

export const paintPit = (subject: ArtSubject): ArtPiece[] => paintShelter(subject, "pit");

/** Lays out a minefield's picture, which marks the field without showing where the mines are. */
export const paintMines = (subject: ArtSubject): ArtPiece[] => [
  { ...fitPieceToOutline(subject, 1), src: asset(subject.built ? "mines-finished" : "mines-site") },
];
