// A palisade has four logs to a space, so that a neighbour's logs fall in step.
import * as b from "./brushes.js";
import { marked, trodden } from "./ground.js";
import { bothSides, scatterStones } from "./layout.js";
import { BARK, CUT_WOOD, pole, sharpenedPole, stump, TIMBER_EDGE, woodChips } from "./timber.js";

const FACETS = ["#b98d52", "#8f6638", "#a67c49", "#dcb97f", "#fbebc4", CUT_WOOD];

/** An upright log is seen from above, so only the shading of its facets shows that it is pointed. */
const LOG = b.define(
  "log",
  b.disc([0, 0], 22, "inherit", TIMBER_EDGE) +
    b.times(6, (i) =>
      b.path(`M0 0L${b.polar(17, i * 60 - 30)} ${b.polar(17, i * 60 + 30)}Z`, FACETS[i], b.edge("#6b4d2e", 0.6)),
    ),
);

const getLogX = (index) => index * 40 - 60;
const log = (index, y = b.between(-2, 2)) =>
  b.place("log", [getLogX(index), y], b.between(-18, 18), { fill: b.oneOf(BARK) });
const rail = () => b.at([0, -26], 0, pole(178, 9));
const lashing = (x) =>
  b.line(`M${x}-32v14`, "#24180c", 8, 'stroke-linecap="butt"') + b.line(`M${x - 2}-31v12m4 0v-12`, "#d8c391", 2.4);

/** The shadows fall both ways, so that the row shows its points however it is turned. */
const shadows = (indexes) =>
  bothSides(
    b.path(indexes.map((index) => `M${getLogX(index) - 19} 0v-40l19-24 19 24V0Z`).join(""), "#10130a", 'opacity=".5"'),
  );
const bank = (fill) => b.filtered("cut", b.box(160, 68, fill)) + b.box(160, 36, "#24180c");

export default Object.fromEntries(
  b.sized(200, 160, {
    "palisade-site": () =>
      LOG +
      b.filtered("cut", b.line("M-66 0H66", "#98784e", 44)) +
      b.times(4, (i) => b.disc([getLogX(i), 0], 13, "#2c1f12")) +
      woodChips(10, 70, 36) +
      marked(log(0) + b.at([6, 29], -3, sharpenedPole(70, 15)) + b.shovel([32, -22], 8, 0.8)),
    "palisade-finished": () =>
      LOG +
      bank("#967246") +
      shadows([0, 1, 2, 3]) +
      bothSides(rail() + lashing(-40) + lashing(40)) +
      b.filtered(
        "lift",
        b.times(4, (i) => log(i)),
      ),
    "palisade-worn": () =>
      LOG +
      bank("#6d5e4b") +
      shadows([0, 3]) +
      b.scorch([0, -8], 56) +
      woodChips(16, 60, 58) +
      b.at([0, 0], 180, rail() + lashing(40)) +
      b.filtered(
        "lift",
        b.at([-56, -29], -9, b.splinter(62, 10, BARK)) +
          b.at([62, -30], 194, b.splinter(50, 10, BARK)) +
          log(0) +
          stump([-20, 0], 20) +
          stump([20, 2], 20) +
          log(3) +
          b.at([16, -22], -72, sharpenedPole(40, 21)),
      ),
    "palisade-fallen": () =>
      trodden("#8a6a3b") +
      b.scorch([0, 0], 30) +
      woodChips(22, 66, 60) +
      scatterStones(6, 50, 50) +
      b.filtered(
        "lift",
        stump([-68, 0], 13) +
          stump([68, 2], 13) +
          b.at([-46, -34], -106, sharpenedPole(36, 17, b.CHARRED)) +
          b.at([44, 36], 68, sharpenedPole(34, 17, b.CHARRED)) +
          b.at([-46, 42], 140, b.splinter(46, 12)) +
          b.at([46, -44], -30, b.splinter(44, 10)),
      ),
  }),
);
