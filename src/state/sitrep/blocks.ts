// A block is a rectangle of spaces on any grid. The zones that Dig In draws have this shape.
import { computeSpaceOutline, snapToSpace } from "../../foundry/grid.js";
import { traceOutline } from "../../geometry/outline.js";
import { type Box, buildBoxAround, growBox, type Point, type Ring, toRing } from "../../geometry/plane.js";
import { listOneTo } from "../../rules/arithmetic.js";
import type { MapSize } from "../../rules/sitrep/layout.js";
import { listSpacesWithin } from "../works/spaces.js";
import type { Zone } from "./sitrep.js";

/** `start` is the centre of the block's top left space. */
export interface SpaceBlock extends MapSize {
  start: Point;
}

/** These offsets lead to a space itself, and to the eight around it. */
export const SURROUNDING_OFFSETS: MapSize[] = [-1, 0, 1].flatMap((rows) =>
  [-1, 0, 1].map((columns) => ({ columns, rows })),
);

/** Returns the centre of the space that is the given number of columns and rows away from `start`. */
export function getOffsetSpace({ grid }: Scene, start: Point, columns: number, rows: number): Point {
  if (grid.isGridless) return { x: start.x + columns * grid.size, y: start.y + rows * grid.size };
  const { i, j } = grid.getOffset(start);
  const { x, y } = grid.getCenterPoint({ i: i + rows, j: j + columns });
  return { x, y };
}

/** Returns how many columns and rows lie from one space to another. */
export function measureSpaceOffset({ grid }: Scene, from: Point, to: Point): MapSize {
  if (grid.isGridless)
    return { columns: Math.round((to.x - from.x) / grid.size), rows: Math.round((to.y - from.y) / grid.size) };
  const first = grid.getOffset(from);
  const second = grid.getOffset(to);
  return { columns: second.j - first.j, rows: second.i - first.i };
}

export function computeBlockOutline(scene: Scene, { start, columns, rows }: SpaceBlock): Ring {
  if (scene.grid.isHexagonal) {
    const spaces = listOneTo(rows).flatMap((row) =>
      listOneTo(columns).map((column) => getOffsetSpace(scene, start, column - 1, row - 1)),
    );
    const isInBlock = (point: Point): boolean => {
      const offset = measureSpaceOffset(scene, start, point);
      return offset.columns >= 0 && offset.columns < columns && offset.rows >= 0 && offset.rows < rows;
    };
    return traceOutline(
      spaces.map((space) => computeSpaceOutline(scene, space)),
      isInBlock,
    );
  }
  const { size } = scene.grid;
  const { x, y } = buildBoxAround(start, size / 2);
  return toRing([x, y, x + columns * size, y, x + columns * size, y + rows * size, x, y + rows * size]);
}

const computeBlockBetween = (scene: Scene, start: Point, end: Point): SpaceBlock => {
  const { columns, rows } = measureSpaceOffset(scene, start, end);
  return { start, columns: Math.max(1, columns + 1), rows: Math.max(1, rows + 1) };
};

/** Returns the block whose corners are `inset` spaces inside the edges of a box. */
function computeInsetBlock(scene: Scene, box: Box, inset: number): SpaceBlock {
  const { x, y, width, height } = growBox(box, -inset * scene.grid.size);
  return computeBlockBetween(scene, snapToSpace(scene, { x, y }), snapToSpace(scene, { x: x + width, y: y + height }));
}

/** Returns the block that covers the map, leaving out the hexes that the map's edges cut. */
export function computeMapBlock(scene: Scene): SpaceBlock {
  const { sceneX: x, sceneY: y, sceneWidth: width, sceneHeight: height } = scene.dimensions;
  return computeInsetBlock(scene, { x, y, width, height }, scene.grid.isHexagonal ? 1.1 : 0.5);
}

/** Returns the block that a zone currently covers, wherever Foundry or the GM has moved it. */
export function computeZoneBlock(scene: Scene, { outline, bounds }: Zone): SpaceBlock {
  // Every other row of hexes is shifted by half a space, so the bounds do not show which hex a corner is in.
  const spaces = scene.grid.isHexagonal ? listSpacesWithin(scene, outline) : [];
  const [first] = spaces;
  if (!first) return computeInsetBlock(scene, bounds, 0.5);
  const offsets = spaces.map((space) => measureSpaceOffset(scene, first, space));
  const getCorner = (pick: typeof Math.min): Point =>
    getOffsetSpace(
      scene,
      first,
      pick(...offsets.map(({ columns }) => columns)),
      pick(...offsets.map(({ rows }) => rows)),
    );
  return computeBlockBetween(scene, getCorner(Math.min), getCorner(Math.max));
}
