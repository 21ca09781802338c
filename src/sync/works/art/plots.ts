// The art of works that have one picture over all their ground.
import { asset } from "../../../foundry/module.js";
import { bearing, centreOf, distance } from "../../../geometry/plane.js";
import { hasBuilt } from "../../../state/works/work.js";
import type { Piece } from "./piece.js";
import type { Subject } from "./subject.js";

/** The picture's own edge lies outside the spaces, where no token hides it. */
const OVERHANG = 1.25;

/** Along the sides of a rectangle, however it is turned, and otherwise over the bounds. */
function plotOf({ outline, bounds }: Subject, sort: number): Omit<Piece, "src"> {
  const [a, b, c, d, more] = outline.flat();
  const isRectangle = a && b && c && d && !more && Math.abs(distance(a, c) - distance(b, d)) < 3;
  const { width, height, rotation } = isRectangle
    ? { width: distance(a, b), height: distance(b, c), rotation: bearing(a, b) % 180 }
    : { ...bounds, rotation: 0 };
  return { ...centreOf(bounds), width: width * OVERHANG, height: height * OVERHANG, rotation, sort };
}

/** `name` has a picture for each condition. */
function paintShelter(subject: Subject, name: "bunker" | "pit"): Piece[] {
  const bagged = subject.condition === "finished" && hasBuilt(subject, "sandbags");
  return [
    { ...plotOf(subject, 1), src: asset(`${name}-${subject.condition}`) },
    ...(bagged ? [{ ...plotOf(subject, 2), src: asset(`${name}-sandbags`) }] : []),
    ...(hasBuilt(subject, "concealment") ? [{ ...plotOf(subject, 3), src: asset("camouflage") }] : []),
  ];
}

export const paintBunker = (subject: Subject): Piece[] => paintShelter(subject, "bunker");

export const paintPit = (subject: Subject): Piece[] => paintShelter(subject, "pit");

/** It marks the field, and says nothing of where the mines are. */
export const paintMines = (subject: Subject): Piece[] => [
  { ...plotOf(subject, 1), src: asset(subject.built ? "mines-finished" : "mines-site") },
];
