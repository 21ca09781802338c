// A sandbag wall has one picture in each space. A picture is 200 wide, of which the middle 160 are its own space.
import * as b from "./brushes.js";
import { marked, trodden } from "./ground.js";

const SOOTY = ["#85764f", "#75694a", "#93845c"];

const bags = (y, count, fills) => b.times(count, (i) => b.bag([(i - (count - 1) / 2) * 53.3, y], 0, 1.42, fills));

const BAGS = {
  "bags-site": () => marked(b.bag([-30, -6], 20, 1.3) + b.bag([-18, 14], -15, 1.3) + b.shovel([42, 0], 100, 0.8)),
  "bags-finished": () =>
    trodden("#4a3c22") +
    b.filtered("lift", bags(-28, 3) + bags(28, 3)) +
    b.filtered("lift", bags(0, 3)) +
    b.filtered(
      "lift",
      b.bag([-27, -10], 0, 1.42) + b.bag([27, 10], 0, 1.42) + b.bag([-27, 16], 0, 1.3) + b.bag([27, -16], 0, 1.3),
    ),
  "bags-worn": () =>
    trodden("#3a3020") +
    b.filtered("lift", bags(28, 3, SOOTY) + b.bag([-53, -28], 8, 1.42) + b.burstBag([50, -28], -10, 1.4)) +
    b.scorch([6, -22], 44) +
    b.filtered("lift", b.bag([-50, 0], -6, 1.42, SOOTY) + b.burstBag([-2, 2], -70, 1.4) + b.bag([54, 2], 10, 1.42)) +
    b.times(10, () => b.stone([b.between(-50, 50), b.between(-62, -36)])),
  "bags-fallen": () =>
    b.filtered(
      "blasted",
      b.times(6, (i) => b.blot([i * 22 - 55, b.between(-18, 18)], 22, "#b8a370", 'opacity=".7"')),
    ) +
    b.scorch([0, 0], 56) +
    b.burstBag([-48, 34], 150, 1.1) +
    b.burstBag([44, -36], -30, 1.1) +
    b.burstBag([10, 20], 60, 0.9) +
    b.times(14, () => b.stone([b.between(-70, 70), b.between(-55, 55)])),
};

export default Object.fromEntries(b.sized(200, 160, BAGS));
