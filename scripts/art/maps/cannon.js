// This map goes with src/ui/ready-made/defences/cannon.ts, whose batteries stand on the pads that are drawn here.
import * as b from "../brushes.js";
import * as s from "./scenery.js";

const MOUNT = [300, 664];
const PADS = [
  [1000, 318],
  [1300, 664],
  [1000, 1010],
  [650, 924],
];

const BASALT = ["#4a4441", "#6b625c"];

const cable = ([x, y]) =>
  s.ribbon(
    `M${MOUNT}C${MOUNT[0] + 200} ${y} ${x - 300} ${y + 40} ${x} ${y}`,
    ["#15181b", 17],
    ["#3f9c58", 4, 'stroke-dasharray="4 30"'],
  );

const pad = (place) =>
  b.at(
    place,
    30,
    b.path(
      b.polygon(6, (index) => b.polar(84, index * 60)),
      "#5d656c",
      b.edge("#23282c", 5),
    ) + b.ring(64, "#d9b23a", 7, 'stroke-dasharray="14 14" stroke-linecap="butt"'),
  );

function gun() {
  const steel = b.edge("#14181c", 4);
  const barrel =
    b.at([26, 34], 0, b.at([210, 0], 0, b.box(480, 84, "#000", 'rx="14" opacity=".3"'))) +
    b.at([200, 0], 0, b.box(460, 70, "#79848e", steel) + b.box(460, 20, "#a3aeb7")) +
    b.times(5, (index) =>
      b.at([110 + index * 62, 0], 0, b.box(22, 92, "#3d4650", `rx="5" ${steel}`) + b.box(7, 64, "#7fe08f")),
    ) +
    b.at([430, 0], 0, b.box(46, 104, "#2f363e", `rx="8" ${steel}`));
  return b.at(
    MOUNT,
    0,
    b.path(
      b.polygon(8, (index) => b.polar(250, index * 45 + 22.5)),
      "#737a7e",
      b.edge("#2b2f32", 6),
    ) +
      b.ring(205, "#d9b23a", 12, 'stroke-dasharray="26 26" stroke-linecap="butt"') +
      b.disc([0, 0], 168, "#3d4650", steel) +
      b.times(12, (index) => b.disc(b.polar(146, index * 30), 8, "#99a4ad", steel)) +
      b.at(
        [0, 0],
        -58,
        barrel +
          b.box(220, 170, "#56616b", `rx="26" ${steel}`) +
          b.box(130, 96, "#6c7882", `rx="14" ${steel}`) +
          b.disc([-20, 0], 22, "#7fe08f", steel),
      ),
  );
}

const draw = () =>
  s.map(
    "#8a7760",
    ["#7a6853", "#9a876c", "#74675c"],
    [
      b.filtered(
        "soft",
        s.area([18.5, 9.3, 6.5, 5.5], "#d5cfc0", 'rx="200"') + s.area([18, -1, 7, 4.6], "#5f544b", 'rx="200"'),
      ),
      b.times(16, () =>
        b.line(
          `M${b.between(1950, 2380)} ${b.between(1010, 1380)}l${b.between(-50, 50)} ${b.between(15, 45)}l${b.between(-50, 50)} ${b.between(-25, 25)}`,
          "#9c9585",
          3,
        ),
      ),
      s.ribbon(
        "M2450 664H560",
        ["#5a534b", 210, 'stroke-linecap="butt"'],
        ["#77746e", 180, 'stroke-linecap="butt"'],
        ["#c9c3b2", 6, 'stroke-dasharray="50 60"'],
      ),
      ...PADS.map(cable),
      ...PADS.map(pad),
      gun(),
      ...[
        [17.6, 0.3],
        [18.3, 0.2],
        [18.6, 3.6],
        [19.6, 3.9],
        [22.4, 3.8],
        [23.4, 3.6],
        [23.7, 0.4],
      ].map((place) => s.rock(place, b.between(34, 52), BASALT)),
      ...s.scatter(7, [0.2, 11.6, 5, 2.2]).map((place) => s.rock(place, b.between(26, 60), BASALT)),
      ...s.scatter(4, [0.2, 0.2, 2, 2]).map((place) => s.rock(place, b.between(26, 54), BASALT)),
    ].join(""),
  );

export default { "map-cannon": draw };
