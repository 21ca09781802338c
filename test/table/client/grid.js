// Square, hexagonal and gridless scenes. An offset is `{i, j}`: row, then column.
import { Strict } from "./strict.js";

/** A hex's length from point to point, in widths. */
export const HEX_LENGTH = 2 / Math.sqrt(3);

/** The length of `n` diagonal steps, by CONST.GRID_DIAGONALS. */
const DIAGONALS = [
  (n) => n,
  (n) => n * Math.SQRT2,
  (n) => n * 1.5,
  (n) => n * 2,
  (n) => Math.floor(n * 1.5),
  (n) => Math.ceil(n * 1.5),
  (n) => n * 2,
];
const ILLEGAL = 6;
const AROUND = [-1, 0, 1].flatMap((i) => [-1, 0, 1].map((j) => [i, j]));
const gap = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Grid extends Strict {
  constructor({ type, size, distance, units }, diagonals = 0) {
    super();
    if (![0, 1, 2, 4].includes(type)) throw new Error(`The practice table has no grid of type ${type}.`);
    Object.assign(this, { type, size, distance, units, diagonals });
    Object.assign(this, { isGridless: type === 0, isSquare: type === 1, isHexagonal: type > 1, columns: type === 4 });
    this.sizeX = type === 4 ? size * HEX_LENGTH : size;
    this.sizeY = type === 2 ? size * HEX_LENGTH : size;
  }

  getOffset(at) {
    if ("i" in at) return { i: at.i, j: at.j };
    if (this.isGridless) return { i: Math.floor(at.y), j: Math.floor(at.x) };
    const [down, across] = this.isSquare ? [1, 1] : this.columns ? [1, 0.75] : [0.75, 1];
    const [i, j] = [Math.floor(at.y / (this.sizeY * down)), Math.floor(at.x / (this.sizeX * across))];
    if (this.isSquare) return { i, j };
    const away = (offset) => gap(this.getCenterPoint(offset), at);
    const near = AROUND.map(([di, dj]) => ({ i: i + di, j: j + dj }));
    return near.reduce((best, offset) => (away(offset) < away(best) + 1e-6 ? offset : best));
  }

  getCenterPoint(at) {
    if (this.isGridless) return "i" in at ? { x: at.j, y: at.i } : { x: at.x, y: at.y };
    const { i, j } = this.getOffset(at);
    const { sizeX, sizeY } = this;
    if (this.isSquare) return { x: (j + 0.5) * sizeX, y: (i + 0.5) * sizeY };
    if (this.columns) return { x: (0.75 * j + 0.5) * sizeX, y: (i + 0.5 + (j & 1) / 2) * sizeY };
    return { x: (j + 0.5 + (i & 1) / 2) * sizeX, y: (0.75 * i + 0.5) * sizeY };
  }

  getAdjacentOffsets(at) {
    if (this.isGridless) return [];
    const { i, j } = this.getOffset(at);
    const near = AROUND.map(([di, dj]) => ({ i: i + di, j: j + dj }));
    return near.filter((offset) => this.#measure({ i, j }, offset).spaces === 1);
  }

  #measure(from, to) {
    if (this.isGridless) return { spaces: 0, length: gap(from, to) / this.size };
    const [a, b] = [this.getOffset(from), this.getOffset(to)];
    if (this.isSquare) {
      const [short, long] = [Math.abs(a.i - b.i), Math.abs(a.j - b.j)].sort((p, q) => p - q);
      const spaces = this.diagonals === ILLEGAL ? short + long : long;
      return { spaces, length: long - short + DIAGONALS[this.diagonals](short) };
    }
    const axial = ({ i, j }) => (this.columns ? [j, i - (j >> 1)] : [i, j - (i >> 1)]);
    const [r, q] = axial(a).map((value, axis) => value - axial(b)[axis]);
    const spaces = Math.max(Math.abs(r), Math.abs(q), Math.abs(r + q));
    return { spaces, length: spaces };
  }

  measurePath(points) {
    if (points.length !== 2) throw new Error("The practice table measures between two points only.");
    const { spaces, length } = this.#measure(...points);
    return { spaces, distance: length * this.distance };
  }
}
