// This file moves a block of a layout to suit what is on the map. All lengths are in spaces.
import { listOneTo, sum } from "../arithmetic.js";
import type { Block, MapSize } from "./layout.js";

export type Cell = Pick<Block, "column" | "row">;

const listRange = (first: number, last: number): number[] => listOneTo(last - first + 1).map((nth) => first + nth - 1);

/** Lists the copies of a block that are wholly on the map, and whose top left space is between two cells. */
function listPositions(block: Block, map: MapSize, first: Cell, last: Cell): Block[] {
  const columns = listRange(Math.max(0, first.column), Math.min(map.columns - block.columns, last.column));
  const rows = listRange(Math.max(0, first.row), Math.min(map.rows - block.rows, last.row));
  return rows.flatMap((row) => columns.map((column) => ({ ...block, column, row })));
}

const measureGap = (a: Cell, b: Cell): number => Math.hypot(a.column - b.column, a.row - b.row);

/** Lists the positions on the map that are up to `reach` columns and rows from a block, with the nearest first. */
export function listNearbyPositions(block: Block, map: MapSize, reach: number): Block[] {
  const shiftBy = (spaces: number): Cell => ({ column: block.column + spaces, row: block.row + spaces });
  return listPositions(block, map, shiftBy(-reach), shiftBy(reach)).sort(
    (a, b) => measureGap(a, block) - measureGap(b, block),
  );
}

const containsCell = (block: Block, { column, row }: Cell): boolean =>
  column >= block.column && column < block.column + block.columns && row >= block.row && row < block.row + block.rows;

const countSharedSpaces = (a: Block, b: Block): number =>
  Math.max(0, Math.min(a.column + a.columns, b.column + b.columns) - Math.max(a.column, b.column)) *
  Math.max(0, Math.min(a.row + a.rows, b.row + b.rows) - Math.max(a.row, b.row));

/**
 * Moves a block to where it covers the most cells. A tie goes to the position that overlaps the `avoided` blocks least,
 * and then to the one whose cells are nearest to its middle. If there are no cells, the block stays where it is.
 */
export function moveOntoCells(block: Block, map: MapSize, cells: Cell[], avoided: Block[]): Block {
  const columns = cells.map(({ column }) => column);
  const rows = cells.map(({ row }) => row);
  const first = { column: Math.min(...columns) - block.columns + 1, row: Math.min(...rows) - block.rows + 1 };
  const last = { column: Math.max(...columns), row: Math.max(...rows) };
  const [best] = listPositions(block, map, first, last)
    .map((position) => {
      const covered = cells.filter((cell) => containsCell(position, cell));
      const middle = { column: position.column + (block.columns - 1) / 2, row: position.row + (block.rows - 1) / 2 };
      return {
        position,
        count: covered.length,
        overlap: sum(avoided.map((other) => countSharedSpaces(position, other))),
        spread: sum(covered.map((cell) => measureGap(cell, middle))),
      };
    })
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || a.overlap - b.overlap || a.spread - b.spread);
  return best?.position ?? block;
}
