// This file lays out the art of works that have one picture in each space.
import { asset } from "../../../foundry/module.js";
import { type Course, listLinkedSpaces } from "../../../geometry/course.js";
import {
  findNearest,
  getBoxCentre,
  interpolatePoint,
  isSamePoint,
  listEdges,
  measureBearing,
  measureDistance,
  measureTurn,
  offsetPoint,
  type Point,
  type Segment,
} from "../../../geometry/plane.js";
import { getPlanSize } from "../../../rules/works/plan.js";
import { hasBuilt } from "../../../state/works/work.js";
import type { ArtPiece } from "./piece.js";
import type { ArtSubject, SectionLook } from "./subject.js";

/**
 * Returns the segment that a space's picture covers. The segment runs from halfway to one neighbour to halfway to the
 * other, so that a row follows its corners.
 */
function computeCourseSpan(course: Course, space: Point, index: number, size: number): Segment {
  const halves = listLinkedSpaces(course, index).map((other) => interpolatePoint(space, other));
  const [first = offsetPoint(space, 0, size / 2)] = halves;
  const opposite = findNearest(halves.slice(1), (half) => -measureDistance(first, half));
  return [first, opposite ?? interpolatePoint(space, first, -1)];
}

/**
 * Returns the segment that a space's picture covers in a work of several rows, where every picture lies the same way.
 */
function computeParallelSpan({ outline, grid: { size } }: ArtSubject, space: Point): Segment {
  const [side] = listEdges(outline);
  const degrees = side ? measureBearing(...side) : 0;
  return [offsetPoint(space, degrees, -size / 2), offsetPoint(space, degrees, size / 2)];
}

/** The pictures of a row are this much longer than their span, so that they reach into their neighbours. */
export const ROW_OVERHANG = 1.25;

type RowPiece = Omit<ArtPiece, "src"> & { look: Exclude<SectionLook, "replaced"> };

/** Places one picture in each space, except where a gate has been set into the work. */
export function placeAlongRow(subject: ArtSubject): RowPiece[] {
  const { size } = subject.grid;
  const course = subject.course();
  const isThick = getPlanSize(subject.plan).width > 1;
  return course.spaces.flatMap((space, index) => {
    const look = subject.lookOf(index);
    const span = isThick ? computeParallelSpan(subject, space) : computeCourseSpan(course, space, index, size);
    const width = 2 * Math.round((Math.max(measureDistance(...span), 0.8 * size) * ROW_OVERHANG) / 2);
    const rotation = measureBearing(...span) % 180;
    return look === "replaced" ? [] : { ...interpolatePoint(...span), look, width, height: size, rotation, sort: 2 };
  });
}

/** Lays out a row whose assets have a picture of `name` for each look, with a net over it if it is concealed. */
export function paintRow(subject: ArtSubject, name: string): ArtPiece[] {
  const row = placeAlongRow(subject);
  const netted = hasBuilt(subject, "concealment") ? row.filter(({ look }) => look !== "fallen") : [];
  return [
    ...row.map((piece) => ({ ...piece, src: asset(`${name}-${piece.look}`) })),
    ...netted.map((piece) => ({ ...piece, src: asset("camouflage"), sort: 3 })),
  ];
}

/** Each leaf's picture has its hinge on the left, so it is turned to point at the middle of the gate. */
export function paintGate(subject: ArtSubject): ArtPiece[] {
  const middle = getBoxCentre(subject.bounds);
  return placeAlongRow(subject).map((leaf) => {
    const { look, rotation } = leaf;
    const pointsAway = !isSamePoint(leaf, middle) && Math.abs(measureTurn(rotation, measureBearing(leaf, middle))) > 90;
    const showsState = subject.gate === "open" ? look === "finished" || look === "worn" : look === "finished";
    const picture = showsState && subject.gate !== "shut" ? subject.gate : look;
    // A gate is drawn over the ends of the wall that it is set into.
    return { ...leaf, src: asset(`gate-${picture}`), rotation: rotation + (pointsAway ? 180 : 0), sort: 3 };
  });
}

/** Lays out a square picture in each space. `spaces` is the picture's width. */
const paintSpaces = (subject: ArtSubject, name: string, spaces: number): ArtPiece[] =>
  subject.course().spaces.flatMap(({ x, y }, index) => {
    const look = subject.lookOf(index);
    if (look === "replaced") return [];
    const across = spaces * subject.grid.size;
    return { x, y, src: asset(`${name}-${look}`), width: across, height: across, rotation: 0, sort: 2 };
  });

/** Each hedgehog is turned a little further, so that no two neighbours look stamped out. */
export const paintHedgehogs = (subject: ArtSubject): ArtPiece[] =>
  paintSpaces(subject, "hedgehogs", 1).map((piece, index) => ({ ...piece, rotation: (index * 37) % 120 }));

export const paintTower = (subject: ArtSubject): ArtPiece[] => paintSpaces(subject, "tower", 1.25);

export const paintSpikes = (subject: ArtSubject): ArtPiece[] => paintSpaces(subject, "spikes", 1.25);
