// The spaces that a token fills. `at` is `{x, y, width, height}`: its top left corner in pixels, its size in spaces.
import { HEX_LENGTH } from "./grid.js";

const range = (length) => Array.from({ length }, (_, at) => at);
const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });
const minus = (a, b) => ({ x: a.x - b.x, y: a.y - b.y });

export function pixelSize({ isHexagonal, columns, size }, { width, height }) {
  const long = (n) => (n < 1 ? n : 0.75 * n + 0.25) * size * HEX_LENGTH;
  return {
    width: isHexagonal && columns ? long(width) : width * size,
    height: isHexagonal && !columns ? long(height) : height * size,
  };
}

/** The centres of its spaces, from its corner. On hexes, Sizes 2, 3 and 4 fill 3, 7 and 12. */
function spaces(grid, at) {
  const { size } = grid;
  const pixels = pixelSize(grid, at);
  const span = Math.ceil(Math.max(at.width, at.height));
  if (span === 1 || grid.isGridless) return [{ x: pixels.width / 2, y: pixels.height / 2 }];
  if (grid.isSquare) {
    const row = (i) => range(Math.ceil(at.width)).map((j) => ({ x: (j + 0.5) * size, y: (i + 0.5) * size }));
    return range(Math.ceil(at.height)).flatMap(row);
  }
  return range(span).flatMap((line) => {
    const short = Math.abs(line - Math.floor((span - 1) / 2));
    return range(span - short).map((step) => {
      const [along, across] = [(short / 2 + step + 0.5) * size, (0.75 * line + 0.5) * size * HEX_LENGTH];
      return grid.columns ? { x: across, y: along } : { x: along, y: across };
    });
  });
}

export function centreOf(grid, at) {
  const all = spaces(grid, at);
  const sum = all.reduce(plus);
  return plus(at, { x: sum.x / all.length, y: sum.y / all.length });
}

export function snapped(grid, at) {
  const [first] = spaces(grid, at);
  return minus(grid.getCenterPoint(plus(at, first)), first);
}

/** The corner that puts a token of this size on the grid, as near to centred on `point` as can be. */
export function cornerAt(grid, point, { width, height }) {
  const corner = minus(point, centreOf(grid, { x: 0, y: 0, width, height }));
  const { x, y } = snapped(grid, { ...corner, width, height });
  return { x: Math.round(x), y: Math.round(y) };
}

export function offsetsOf(grid, at) {
  const corner = snapped(grid, at);
  return grid.isGridless ? [] : spaces(grid, at).map((space) => grid.getOffset(plus(corner, space)));
}

/** The corners that it passes between two places, a space at a time, without either end. */
export function stepsBetween(grid, from, to) {
  const [first] = spaces(grid, to);
  const [a, b] = [from, to].map((at) => grid.getCenterPoint(plus(at, first)));
  const count = grid.measurePath([a, b]).spaces;
  return range(Math.max(0, count - 1)).map((step) => {
    const part = (step + 1) / count;
    const { x, y } = minus(grid.getCenterPoint({ x: a.x + (b.x - a.x) * part, y: a.y + (b.y - a.y) * part }), first);
    return { x: Math.round(x), y: Math.round(y) };
  });
}
