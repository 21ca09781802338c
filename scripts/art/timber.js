// Round timber is drawn here, because palisades, stakes, towers and pit traps all use it.
import * as b from "./brushes.js";

export const TIMBER_EDGE = b.edge("#24180c", 1.8);
export const BARK = ["#7d5630", "#6f4b29", "#8a6138"];
export const CUT_WOOD = "#f0d8a6";

/** A lying pole has a pale ridge and a dark flank, so that it looks round. */
export const pole = (length, width, fills = BARK) =>
  b.box(length, width, b.oneOf(fills), `rx="${width / 4}" ${TIMBER_EDGE}`) +
  b.line(`M${4 - length / 2} ${-width / 6}h${length - 8}`, "#ffe2b055", width / 4) +
  b.line(`M${4 - length / 2} ${width / 4}h${length - 8}`, "#0003", width / 5);

/** A sharpened pole points right, and its point is pale so that it shows on any ground. */
export function sharpenedPole(length, width, fills = BARK) {
  const [shoulder, tip] = [length / 2 - 2, length / 2 + width * 1.7];
  return (
    pole(length, width, fills) +
    b.path(`M${shoulder} ${-width / 2}L${tip} 0 ${shoulder} ${width / 2}Z`, CUT_WOOD, b.edge("#24180c", 1.4)) +
    b.path(`M${shoulder} 0H${tip - 3}L${shoulder} ${width / 2 - 1}Z`, "#c49c5e")
  );
}

/** A stump has a jagged pale middle, so that it looks snapped rather than sawn. */
export const stump = (where, radius) =>
  b.disc(where, radius, "#3f2f1f", TIMBER_EDGE) +
  b.at(
    where,
    b.between(0, 90),
    b.path(
      b.polygon(10, (i) => b.polar(radius * (i % 2 ? 0.35 : b.between(0.6, 0.95)), i * 36)),
      "#b08e5a",
    ),
  );

export const woodChips = (count, width, height) =>
  b.line(
    b.times(
      count,
      () => `M${b.between(-width, width)} ${b.between(-height, height)}l${b.polar(6, b.between(0, 360)).join(" ")}`,
    ),
    "#d3ae74",
    2.4,
  );
