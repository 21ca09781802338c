// A block is a rectangle of spaces on any grid. The zones that Dig In draws have this shape.
import { snap, spaceOutline } from "../../foundry/grid.js";
import { outlineAround } from "../../geometry/outline.js";
import { around, grownBy, toRing, type Box, type Point, type Ring } from "../../geometry/plane.js";
import { oneTo } from "../../rules/arithmetic.js";
import type { MapSize } from "../../rules/sitrep/layout.js";
import { spacesWithin } from "../works/spaces.js";
import type { Zone } from "./sitrep.js";

/** `start` is the centre of the block's top left space. */
export interface SpaceBlock extends MapSize {
  start: Point;
}

/** Returns the centre of the space that is the given number of columns and rows away from `start`. */
export function spaceFrom({ grid }: Scene, start: Point, columns: number, rows: number): Point {
  if (grid.isGridless) return { x: start.x + columns * grid.size, y: start.y + rows * grid.size };
  const { i, j } = grid.getOffset(start);
  const { x, y } = grid.getCenterPoint({ i: i + rows, j: j + columns });
  return { x, y };
}

/** Returns how many columns and rows lie from one space to another. */
export function spacesApart({ grid }: Scene, from: Point, to: Point): MapSize {
  if (grid.isGridless)
    return { columns: Math.round((to.x - from.x) / grid.size), rows: Math.round((to.y - from.y) / grid.size) };
  const first = grid.getOffset(from);
  const second = grid.getOffset(to);
  return { columns: second.j - first.j, rows: second.i - first.i };
}

export function outlineOfBlock(scene: Scene, { start, columns, rows }: SpaceBlock): Ring {
  if (scene.grid.isHexagonal) {
    const spaces = oneTo(rows).flatMap((row) =>
      oneTo(columns).map((column) => spaceFrom(scene, start, column - 1, row - 1)),
    );
    const isInBlock = (point: Point): boolean => {
      const offset = spacesApart(scene, start, point);
      return offset.columns >= 0 && offset.columns < columns && offset.rows >= 0 && offset.rows < rows;
    };
    return outlineAround(
      spaces.map((space) => spaceOutline(scene, space)),
      isInBlock,
    );
  }
  const { size } = scene.grid;
  const { x, y } = around(start, size / 2);
  return toRing([x, y, x + columns * size, y, x + columns * size, y + rows * size, x, y + rows * size]);
}

const blockBetween = (scene: Scene, start: Point, end: Point): SpaceBlock => {
  const { columns, rows } = spacesApart(scene, start, end);
  return { start, columns: Math.max(1, columns + 1), rows: Math.max(1, rows + 1) };
};

/** Returns the block whose corners are `inset` spaces inside the edges of a box. */
function blockIn(scene: Scene, box: Box, inset: number): SpaceBlock {
  const { x, y, width, height } = grownBy(box, -inset * scene.grid.size);
  return blockBetween(scene, snap(scene, { x, y }), snap(scene, { x: x + width, y: y + height }));
}

/** Returns the block that covers the map, leaving out the hexes that the map's edges cut. */
export function blockOfMap(scene: Scene): SpaceBlock {
  const { sceneX: x, sceneY: y, sceneWidth: width, sceneHeight: height } = scene.dimensions;
  return blockIn(scene, { x, y, width, height }, scene.grid.isHexagonal ? 1.1 : 0.5);
}

/** Returns the block that a zone currently covers, wherever Foundry or the GM has moved it. */
export function blockOfZone(scene: Scene, { outline, bounds }: Zone): SpaceBlock {
  // Every other row of hexes is shifted by half a space, so the bounds do not show which hex a corner is in.
  const spaces = scene.grid.isHexagonal ? spacesWithin(scene, outline) : [];
  const [first] = spaces;
  if (!first) return blockIn(scene, bounds, 0.5);
  const offsets = spaces.map((space) => spacesApart(scene, first, space));
  const getCorner = (pick: typeof Math.min): Point =>
    spaceFrom(scene, first, pick(...offsets.map(({ columns }) => columns)), pick(...offsets.map(({ rows }) => rows)));
  return blockBetween(scene, getCorner(Math.min), getCorner(Math.max));
}
