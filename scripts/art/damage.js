// These overlays show damage to one space, so that a work with a single picture can wear space by space.
import * as b from "./brushes.js";
import { onRing } from "./layout.js";
import { BROKEN_STONE, brokenStone, GREYS } from "./masonry.js";

const DEBRIS = [...GREYS, "#7f7462", "#8c673c"];

function crack(heading) {
  const points = [18, 34, 48, 66, b.between(74, 84)].map((radius, i) =>
    b.polar(radius, heading + (i % 2 ? 1 : -1) * b.between(2, 9)),
  );
  return {
    trunk: `M0 0L${points.slice(0, 3).join(" ")}`,
    twigs: `M${points.slice(2).join(" ")}M${points[1]}L${b.polar(42, heading + 24)} ${b.polar(52, heading + 22)} ${b.polar(64, heading + 32)}`,
  };
}

/** Each dark crack has a pale lip, so that it shows on both dark and light surfaces. */
function cracks() {
  const all = Array.from({ length: 4 }, (_, i) => crack([12, 118, 188, 296][i]));
  const [trunks, twigs] = ["trunk", "twigs"].map((part) => all.map((one) => one[part]).join(""));
  const draw = (colour, extra) => b.line(trunks, colour, 5.6 + extra) + b.line(twigs, colour, 3.2 + extra);
  return (
    BROKEN_STONE +
    b.scorch([-6, 4], 46) +
    b.scorch([42, -38], 22) +
    b.scorch([-44, 36], 18) +
    `<g opacity=".75" transform="translate(1 1)">${draw("#e6dfcd", 2.4)}</g>` +
    draw("#100d0a", 0) +
    b.times(4, () => b.blot(onRing(24, 58), b.between(5, 9), "#3a342c", b.edge("#d8d0bc"))) +
    b.times(10, () => brokenStone(onRing(20, 70), b.between(0.25, 0.5)))
  );
}

const debrisLayer = (count, low, high, scale) =>
  b.filtered(
    "lift",
    b.times(count, (i) =>
      brokenStone(
        b.polar(b.between(low, high), (i * 360) / count + b.between(-9, 9)),
        scale * b.between(0.7, 1.2),
        DEBRIS,
      ),
    ),
  );

const rubble = () =>
  BROKEN_STONE +
  b.filtered("blur", b.disc([0, 0], 70, "#6d6558")) +
  b.disc([0, 0], 54, "#4c463d") +
  b.times(20, () => b.stone(onRing(62, 80))) +
  debrisLayer(18, 50, 68, 0.85) +
  b.at([-34, 30], 130, b.splinter(70, 12, b.WOODS)) +
  debrisLayer(11, 30, 44, 1.2) +
  b.at([28, -26], -28, b.splinter(76, 12, b.WOODS)) +
  debrisLayer(4, 10, 20, 1.5);

export default Object.fromEntries(b.sized(176, 176, { cracks, rubble }));
