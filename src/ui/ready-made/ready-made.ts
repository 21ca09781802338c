// A ready-made defence comes with a map of its own. This file has what the three of them share.
import { type Point, type Ring, toRing } from "../../geometry/plane.js";
import { listOneTo } from "../../rules/arithmetic.js";
import type { Defence, WorkShape, WrittenDefence } from "../../storage/defences/defence.js";
import type { ReadyMadeId } from "../../storage/flag-values.js";

/** Each map is this large, in pixels, which scripts/art/maps/ draws it at. */
export const MAP_SIZE = { width: 2400, height: 1400, grid: 100 };

/** A wall of a building runs between two corners of the map's grid. */
export interface MapWall {
  kind: "wall" | "door" | "window";
  from: Point;
  to: Point;
}

export interface ReadyMade {
  id: ReadyMadeId;
  walls: MapWall[];
  /** The squad starts around this space. */
  squadAt: Point;
  /** Builds the defence for a squad of this many PCs. */
  build(pcs: number): WrittenDefence & { map: Defence["map"] };
}

type Pair = [column: number, row: number];

export const at = (x: number, y: number): Point => ({ x, y });

export const lineThrough = (...corners: Pair[]): WorkShape => ({
  kind: "line",
  spaces: corners.map(([x, y]) => at(x, y)),
});

export const blockAround = (x: number, y: number): WorkShape => ({ kind: "block", centre: at(x, y), direction: 0 });

/** Returns the outline of the spaces from one corner space to the opposite one. */
export const outlineOf = ([left, top]: Pair, [right, bottom]: Pair): Ring[] => [
  toRing([left - 0.5, top - 0.5, right + 0.5, top - 0.5, right + 0.5, bottom + 0.5, left - 0.5, bottom + 0.5]),
];

/**
 * Lists the walls around a building that covers the spaces from one corner space to the opposite one. `openings` is
 * keyed by the side and the place along it, as "east 1" is the second space from the top of the east side.
 */
export function listBuildingWalls(
  [left, top]: Pair,
  [right, bottom]: Pair,
  openings: Partial<Record<string, "door" | "window">>,
): MapWall[] {
  const listSide = (side: string, length: number, toCorner: (place: number) => Point): MapWall[] =>
    listOneTo(length).map((end) => ({
      kind: openings[`${side} ${end - 1}`] ?? "wall",
      from: toCorner(end - 1),
      to: toCorner(end),
    }));
  const [width, height] = [right - left + 1, bottom - top + 1];
  return [
    ...listSide("north", width, (place) => at(left + place, top)),
    ...listSide("south", width, (place) => at(left + place, bottom + 1)),
    ...listSide("west", height, (place) => at(left, top + place)),
    ...listSide("east", height, (place) => at(right + 1, top + place)),
  ];
}

/** Every squad gets about the same hours between them, so a smaller one has longer. The result is a whole shift. */
export const shareHours = (squadHours: number, pcs: number, shiftHours: number): number =>
  shiftHours * Math.max(1, Math.round(squadHours / pcs / shiftHours));

/** Returns a count that grows with the squad: one for every so many PCs, and at least one. */
export const onePer = (everyPcs: number, pcs: number): number => Math.ceil(pcs / everyPcs);
