import { describe, expect, test } from "vitest";
import { centreOf, cornerAt, offsetsOf, stepsBetween } from "../../table/client/footprints.js";
import { Grid } from "../../table/client/grid.js";
import { GRIDS, seedWorld } from "../../table/store/seed.js";
import generic from "../../table/systems/generic.js";

const gridOf = (name, diagonals) => new Grid({ type: GRIDS[name], size: 100, distance: 2, units: "m" }, diagonals);
const OFFSETS = [-1, 0, 3, 4].flatMap((i) => [-1, 0, 5, 6].map((j) => ({ i, j })));
const distinct = (offsets) => new Set(offsets.map(({ i, j }) => `${i},${j}`)).size;

describe.each([
  ["square", 8, [1, 1, 4, 9, 16]],
  ["hex-rows", 6, [1, 1, 3, 7, 12]],
  ["hex-columns", 6, [1, 1, 3, 7, 12]],
])("%s", (name, neighbours, filled) => {
  const grid = gridOf(name);

  test("a point near a space's centre is in that space", () => {
    for (const offset of OFFSETS) {
      const { x, y } = grid.getCenterPoint(offset);
      expect(grid.getOffset({ x: x + 34, y: y - 34 })).toEqual(offset);
    }
  });

  test("a space's neighbours are the spaces that touch it", () => {
    for (const offset of OFFSETS) {
      const { x, y } = grid.getCenterPoint(offset);
      const around = grid.getAdjacentOffsets(offset).map((other) => grid.getCenterPoint(other));
      expect(around.filter((other) => Math.hypot(other.x - x, other.y - y) < 142)).toHaveLength(neighbours);
    }
  });

  test("Sizes ½ to 4 fill their number of spaces, around their centre", () => {
    for (const offset of OFFSETS) {
      [0.5, 1, 2, 3, 4].forEach((width, at) => {
        const size = { width, height: width };
        const token = { ...cornerAt(grid, grid.getCenterPoint(offset), size), ...size };
        expect(distinct(offsetsOf(grid, token))).toBe(filled[at]);
        if (width !== 2 && width !== 4) expect(grid.getOffset(centreOf(grid, token))).toEqual(offset);
      });
    }
  });

  test("a move passes from each space to the next", () => {
    const size = { width: 1, height: 1 };
    const tokenAt = (offset) => ({ ...cornerAt(grid, grid.getCenterPoint(offset), size), ...size });
    for (const offset of OFFSETS) {
      const [from, to] = [tokenAt({ i: 8, j: 2 }), tokenAt(offset)];
      const path = [from, ...stepsBetween(grid, from, to), to].map((at) => offsetsOf(grid, { ...at, ...size })[0]);
      expect(new Set(path.slice(1).map((step, at) => grid.measurePath([path[at], step]).spaces))).toEqual(new Set([1]));
    }
  });

  test("no two of the ready scene's tokens share a space", () => {
    const { tokens } = seedWorld(generic, { grid: name, players: 6 }).scenes[0];
    expect(distinct(tokens.flatMap((token) => offsetsOf(grid, token)))).toBe(tokens.length);
  });
});

test("three diagonal steps measure by the world's rule", () => {
  const ends = [0, 3].map((at) => ({ i: at, j: at }));
  const lengths = [0, 1, 2, 3, 4, 5, 6].map((rule) => gridOf("square", rule).measurePath(ends).distance);
  expect(lengths).toEqual([6, 6 * Math.SQRT2, 9, 12, 8, 10, 12]);
});
