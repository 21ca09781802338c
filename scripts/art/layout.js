// These helpers arrange pieces about a picture's centre, and are kept here because several kinds of work use them.
import * as b from "./brushes.js";

export const square = (half, round, fill, more = "") => b.box(2 * half, 2 * half, fill, `rx="${round}" ${more}`);
export const sides = (draw) => b.times(4, (side) => b.at([0, 0], side * 90, draw(side)));
export const inside = (half) => [b.between(-half, half), b.between(-half, half)];
export const onEdge = (low, high) => {
  const [along, out] = [b.between(-high, high), b.oneOf([-1, 1]) * b.between(low, high)];
  return b.oneOf([
    [along, out],
    [out, along],
  ]);
};
export const onRing = (low, high) => b.polar(b.between(low, high), b.between(0, 360));

/** This draws `body` and a half-turned copy, so that a row has no front side. */
export const bothSides = (body) => body + b.at([0, 0], 180, body);
export const scatterStones = (count, width, height, low = 0.5, high = 1.2) =>
  b.times(count, () => b.stone([b.between(-width, width), b.between(-height, height)], b.between(low, high)));
