// Works with one picture in each space. A picture is 200 wide, of which the middle 160 are its own space.
import * as b from "./brushes.js";

const SOOTY = ["#85764f", "#75694a", "#93845c"];

const marked = (body) =>
  b.tape("M-84-46H84M-84 46H84") + b.stake([-40, -46]) + b.stake([40, 46]) + b.filtered("lift", body);

const bags = (y, count, fills) => b.times(count, (i) => b.bag([(i - (count - 1) / 2) * 53.3, y], 0, 1.42, fills));
const trodden = (fill) => b.filtered("blur", b.box(176, 96, fill, 'rx="30" opacity=".55"'));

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

/** Eight loops a space, so that a neighbour's fall in step. */
function coil(y) {
  const barbs = "M-4-34l8 8m0-8l-8 8M-4 26l8 8m0-8l-8 8";
  const loop = (i) =>
    b.at([i * 20 - 70, y + b.between(-3, 3)], 14 + b.between(-9, 9), `<ellipse rx="21" ry="30"/><path d="${barbs}"/>`);
  return b.times(8, loop);
}

const wired = (id, strands) =>
  `<defs><g id="${id}" fill="none">${strands}</g></defs>` +
  `<use href="#${id}" ${b.edge("#14171a", 5)} opacity=".8"/><use href="#${id}" ${b.edge("#b4bdc2", 1.9)}/>`;

const picket = (x) => b.at([x, 0], 90 + b.between(-8, 8), b.plank(128, 10, b.CHARRED));

const COILS = {
  "coils-site": () =>
    marked(
      b.disc([0, 0], 27, "#5b4226") +
        wired(
          "spool",
          b.times(4, (i) => `<circle r="${9 + i * 5}"/>`),
        ),
    ),
  "coils-finished": () => b.filtered("lift", picket(0)) + wired("coil", `${coil(-26)}${coil(26)}<path d="M-82 0H82"/>`),
};

const girder = (length) =>
  b.box(length, 17, "#59626a", `rx="1" ${b.edge("#14171a", 2)}`) +
  b.line(`M${3 - length / 2}-4H${length / 2 - 3}`, "#a9b4bb", 3) +
  b.line(`M${3 - length / 2} 5H${length / 2 - 3}`, "#343b41", 3) +
  b.times(5, () =>
    b.blot([b.between(-0.42, 0.42) * length, b.between(-3, 3)], b.between(2, 5), "#8a4a24", 'opacity=".75"'),
  );

const HEDGEHOGS = {
  "hedgehogs-site": () =>
    b.tape(b.polygon(4, (i) => b.polar(70, i * 90 + 45))) +
    b.times(4, (i) => b.stake(b.polar(70, i * 90 + 45))) +
    b.filtered(
      "lift",
      b.times(3, (i) => b.at([0, i * 19 - 19], b.between(-6, 6), girder(84))),
    ),
  "hedgehogs-finished": () =>
    b.filtered(
      "cut",
      b.times(6, (i) => b.spoil(b.polar(60, i * 60 + 15), 13)),
    ) +
    b.times(3, (i) => b.filtered("lift", b.at([0, 0], i * 60 + 15, girder(136)))) +
    b.filtered(
      "lift",
      b.path(
        b.polygon(6, (i) => b.polar(19, i * 60 + 15)),
        "#7c8893",
        b.edge("#14171a", 2),
      ),
    ) +
    b.times(3, (i) => b.disc(b.polar(10, i * 120), 2.6, "#343b41")),
};

export default Object.fromEntries([...b.sized(200, 160, { ...BAGS, ...COILS }), ...b.sized(160, 160, HEDGEHOGS)]);
