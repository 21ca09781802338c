// A belt of stakes leaves the ground bare between them, so that it is not mistaken for a wall.
import * as b from "./brushes.js";
import { marked } from "./ground.js";
import { sharpenedPole, stump, woodChips } from "./timber.js";

const STAKE = b.define("leaning", b.at([30, 0], 0, sharpenedPole(60, 9.5, b.WOODS)));

/** The stakes lean to each side by turns, so that the belt has no front. */
const getFoot = (index) => [(index - 2.5) * 26.67 + (index % 2 ? 4 : -4), index % 2 ? -16 : 16];
const getHeading = (index) => (index % 2 ? 100 : -80);
const mound = (index) => b.spoil(getFoot(index), 10);
const mounds = () => b.filtered("cut", b.times(6, mound));
const stake = (index, twist = b.between(-6, 6)) => b.place("leaning", getFoot(index), getHeading(index) + twist);
const snapped = (index) => b.at(getFoot(index), getHeading(index), b.at([13, 0], 0, b.splinter(26, 11)));

export default Object.fromEntries(
  b.sized(200, 160, {
    "stakes-site": () =>
      woodChips(12, 70, 36) +
      marked(
        b.times(3, (i) => b.at([-34, i * 16 - 16], b.between(-6, 6), sharpenedPole(52, 10, b.WOODS))) +
          b.spoil([46, 22], 11) +
          b.at([52, 4], -74, sharpenedPole(38, 11, b.WOODS)),
      ),
    "stakes-finished": () =>
      STAKE +
      mounds() +
      b.filtered(
        "lift",
        b.times(6, (i) => stake(i)),
      ),
    "stakes-worn": () =>
      STAKE +
      mounds() +
      b.scorch([0, 0], 38) +
      woodChips(14, 60, 50) +
      b.filtered(
        "lift",
        stake(0, -14) +
          snapped(1) +
          snapped(2) +
          stake(3, 22) +
          stake(4, 20) +
          snapped(5) +
          b.at([-10, -48], 195, sharpenedPole(22, 10, b.CHARRED)),
      ),
    "stakes-fallen": () =>
      `<g opacity=".6">${mounds()}</g>` +
      woodChips(18, 70, 50) +
      b.times(4, (i) => stump(getFoot([0, 1, 4, 5][i]), 7)) +
      b.at([-44, 40], 166, sharpenedPole(32, 10, b.CHARRED)) +
      b.at([42, -40], 12, b.splinter(44, 10)) +
      b.at([-40, -36], 210, b.splinter(28, 9)),
  }),
);
