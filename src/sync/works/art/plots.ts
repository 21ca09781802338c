// This file lays out the art of works that have one picture over their whole area.
import { asset } from "../../../foundry/module.js";
import { bearing, centreOf, distance } from "../../../geometry/plane.js";
import { hasBuilt } from "../../../state/works/work.js";
import type { Piece } from "./piece.js";
import type { Subject } from "./subject.js";

/** The picture is enlarged by this factor, so that its edge lies outside the work's spaces, where no token hides it. */
const OVERHANG = 1.25;

/**
 * Fits one picture to a work. The picture follows the sides of a rectangular outline, however that is turned, and
 * otherwise covers the outline's bounding box.
 */
function plotOf({ outline, bounds }: Subject, sort: number): Omit<Piece, "src"> {
  const [a, b, c, d, fifthCorner] = outline.flat();
  const isRectangle = a && b && c && d && !fifthCorner && Math.abs(distance(a, c) - distance(b, d)) < 3;
  const { width, height, rotation } = isRectangle
    ? { width: distance(a, b), height: distance(b, c), rotation: bearing(a, b) % 180 }
    : { ...bounds, rotation: 0 };
  return { ...centreOf(bounds), width: width * OVERHANG, height: height * OVERHANG, rotation, sort };
}

/** Lays out a bunker or a pit. The assets include a picture of `name` for each condition. */
function paintShelter(subject: Subject, name: "bunker" | "pit"): Piece[] {
  const hasSandbags = subject.condition === "finished" && hasBuilt(subject, "sandbags");
  return [
    { ...plotOf(subject, 1), src: asset(`${name}-${subject.condition}`) },
    ...(hasSandbags ? [{ ...plotOf(subject, 2), src: asset(`${name}-sandbags`) }] : []),
    ...(hasBuilt(subject, "concealment") ? [{ ...plotOf(subject, 3), src: asset("camouflage") }] : []),
  ];
}

export const paintBunker = (subject: Subject): Piece[] => paintShelter(subject, "bunker");

export const paintPit = (subject: Subject): Piece[] => paintShelter(subject, "pit");

/** Lays out a minefield's picture, which marks the field without showing where the mines are. */
export const paintMines = (subject: Subject): Piece[] => [
  { ...plotOf(subject, 1), src: asset(subject.built ? "mines-finished" : "mines-site") },
];
