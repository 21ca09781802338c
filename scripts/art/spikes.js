// A pit trap keeps one square outline in every state, so that the states are seen to be the same work.
import * as b from "./brushes.js";
import { scraped, stakedOut } from "./ground.js";
import { inside, onEdge, scatterStones, square } from "./layout.js";
import { CUT_WOOD, pole, sharpenedPole } from "./timber.js";

const LEAVES = ["#5f7a34", "#7f9543", "#46602c", "#a39447", "#93a552"];

const SPRIG = b.define(
  "sprig",
  b.times(5, (i) =>
    b.at(
      [i === 2 ? 6 : -Math.abs(i - 2) * 8 + 6, 0],
      (i - 2) * 34,
      b.path("M0 0Q11-10 25 0Q11 10 0 0Z", "inherit", b.edge("#232d16", 1.2)),
    ),
  ),
);
const sprigs = (count, choosePlace, fills = LEAVES) =>
  b.times(count, () =>
    b.place("sprig", choosePlace().map(Math.round), Math.round(b.between(0, 360)), { fill: b.oneOf(fills) }),
  );

/** A spike is drawn leaning, because an upright one would be only a dot from above. */
const SPIKE = b.define(
  "spike",
  b.path("M-8 12 0-26 8 12Q0 18-8 12Z", CUT_WOOD, b.edge("#120d08")) +
    b.path("M0-24 7 12Q4 14 0 14Z", "#b98d52") +
    b.path("M-8 12-6 4H6L8 12Q0 18-8 12Z", "#6f4b29"),
);

const hole = () =>
  b.filtered("soil", square(102, 20, "#967246")) +
  b.filtered("cut", square(84, 10, "#4b3924") + b.filtered("blur", b.at([-3, -3], 0, square(74, 8, "#140e09"))));
const branches = (turn) =>
  b.at(
    [0, 0],
    turn,
    b.times(5, (i) => b.at([b.between(-6, 6), i * 35 - 70], b.between(-5, 5), pole(204, 9, b.WOODS))),
  );

const SPIKES = {
  "spikes-site": () =>
    scraped() +
    b.filtered("cut", b.at([-42, 0], 0, b.box(80, 164, "#2c1f12", 'rx="10"'))) +
    stakedOut(108) +
    b.filtered(
      "lift",
      b.times(3, (i) => b.at([24 + i * 20, 50], -86 + b.between(-6, 6), sharpenedPole(54, 12))) +
        b.shovel([18, -30], 140, 1.1),
    ),
  "spikes-finished": () =>
    SPRIG +
    hole() +
    branches(90) +
    branches(0) +
    b.filtered(
      "lift",
      sprigs(52, () => inside(76)),
    ),
  "spikes-worn": () =>
    SPRIG +
    SPIKE +
    hole() +
    b.times(16, (i) =>
      b.place("spike", [(i % 4) * 36 - 54 + b.between(-5, 5), Math.floor(i / 4) * 36 - 48], b.between(-14, 14)),
    ) +
    b.filtered(
      "lift",
      b.times(7, (i) => b.at(b.polar(96, i * 51 + 20), i * 51 + 200 + b.between(-35, 35), b.splinter(46, 9, b.WOODS))) +
        sprigs(11, () => onEdge(88, 96)),
    ),
  "spikes-fallen": () =>
    b.filtered(
      "soil",
      square(94, 26, "#7d6440") +
        b.filtered(
          "blur",
          square(74, 20, "#a68559") +
            b.times(16, () => b.blot(inside(62), b.between(9, 16), b.oneOf(["#86663f", "#b48f5c"]))),
        ),
    ) +
    scatterStones(22, 88, 88, 0.6, 1.4) +
    b.at([-52, 72], 14, b.splinter(54, 9)) +
    b.at([66, -56], 236, b.splinter(46, 9)),
};

export default Object.fromEntries(b.sized(256, 256, SPIKES));
