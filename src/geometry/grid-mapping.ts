// This file maps positions from one kind of grid to another, mirrored or turned. Positions are measured in spaces from
// the centre of any one space.
import { offsetPoint, type Point } from "./plane.js";

export const GRID_KINDS = ["square", "hex-rows", "hex-columns", "gridless"] as const;
export type GridKind = (typeof GRID_KINDS)[number];

export interface Orientation {
  /** The turn is in degrees clockwise, and is made after the mirroring. */
  turn: number;
  /** If this is true, left and right change places. */
  mirror: boolean;
}

/**
 * A lattice says where a grid's columns and rows lie. `pitch` is the distance between them. Every other row of hexes is
 * staggered by half a space, so that on average their centres lie `stagger` past their column.
 */
interface Lattice {
  pitch: Point;
  stagger: Point;
}

const HEX_PITCH = Math.sqrt(3) / 2;

const PLAIN: Lattice = { pitch: { x: 1, y: 1 }, stagger: { x: 0, y: 0 } };

const LATTICES: Record<GridKind, Lattice> = {
  square: PLAIN,
  gridless: PLAIN,
  "hex-rows": { pitch: { x: 1, y: HEX_PITCH }, stagger: { x: 0.25, y: 0 } },
  "hex-columns": { pitch: { x: HEX_PITCH, y: 1 }, stagger: { x: 0, y: 0.25 } },
};

const isHexagonal = (kind: GridKind): boolean => LATTICES[kind] !== PLAIN;

/** Returns the smallest turn after which every space of the one grid still lies on a space of the other. */
export const getTurnStep = (from: GridKind, to: GridKind): number => (from === to && isHexagonal(from) ? 60 : 90);

/** Returns whether the turn puts each space exactly on another, so that no shape changes. */
export function keepsShapes(from: GridKind, to: GridKind, turn: number): boolean {
  if (to === "gridless") return true;
  if (isHexagonal(from) && isHexagonal(to)) return turn % 60 === (from === to ? 0 : 30);
  return from === to && turn % 90 === 0;
}

export const mapBearing = (degrees: number, { turn, mirror }: Orientation): number =>
  ((mirror ? 180 - degrees : degrees) + turn + 360) % 360;

/**
 * Ruling: between squares and hexes, each column goes to a column and each row to a row. Spaces that share a side then
 * stay neighbours, so a gate stays in its wall and a wall stays closed.
 */
export function createGridMapping(
  from: GridKind,
  to: GridKind,
  { turn, mirror }: Orientation,
): (position: Point) => Point {
  const isStretched = from !== "gridless" && !keepsShapes(from, to, turn);
  const [source, target] = isStretched ? [LATTICES[from], LATTICES[to]] : [PLAIN, PLAIN];
  const { x: cos, y: sin } = offsetPoint({ x: 0, y: 0 }, turn, 1);
  return ({ x, y }) => {
    const column = ((x - source.stagger.x) / source.pitch.x) * (mirror ? -1 : 1);
    const row = (y - source.stagger.y) / source.pitch.y;
    return {
      x: (column * cos - row * sin) * target.pitch.x + target.stagger.x,
      y: (column * sin + row * cos) * target.pitch.y + target.stagger.y,
    };
  };
}
