// Wire coils and hedgehogs have one picture in each space, because each space wears separately.
import * as b from "./brushes.js";
import { marked } from "./ground.js";
import { bothSides, scatterStones } from "./layout.js";

/** Eight loops a space, so that a neighbour's fall in step. */
function coil(y, drawLoop = (loop) => loop) {
  const barbs = "M-4-34l8 8m0-8l-8 8M-4 26l8 8m0-8l-8 8";
  const loop = (i) =>
    b.at([i * 20 - 70, y + b.between(-3, 3)], 14 + b.between(-9, 9), `<ellipse rx="21" ry="30"/><path d="${barbs}"/>`);
  return b.times(8, (i) => drawLoop(loop(i), i));
}

const keepLoops =
  (...indexes) =>
  (loop, index) =>
    indexes.includes(index) ? loop : "";

const wired = (id, strands, colour = "#b4bdc2") =>
  `<defs><g id="${id}" fill="none">${strands}</g></defs>` +
  `<use href="#${id}" ${b.edge("#14171a", 5)} opacity=".8"/><use href="#${id}" ${b.edge(colour, 1.9)}/>`;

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
  "coils-worn": () =>
    b.scorch([4, -14], 44) +
    b.filtered("lift", b.at([4, 12], 58, b.splinter(96, 11))) +
    wired(
      "coil",
      coil(-26, keepLoops(0, 1, 7)) +
        coil(26, keepLoops(0, 1, 2, 5, 6, 7)) +
        '<path d="M-82 0Q-40 2-20 18T30 14 82 0M-40-40q26-26 34-8t-14 14M52-20Q20-22 26-48t22-12"/><ellipse cy="34" rx="36" ry="13"/>',
      "#b99a7c",
    ),
  "coils-fallen": () =>
    b.filtered("blasted", b.box(60, 116, "#8a6a3b", 'rx="28" opacity=".7"')) +
    b.filtered("lift", b.at([-46, 54], 24, b.splinter(40, 10)) + b.at([48, -56], 200, b.splinter(36, 10))) +
    wired(
      "coil",
      bothSides(
        '<ellipse cx="-78" cy="-26" rx="13" ry="29"/><ellipse cx="-76" cy="26" rx="12" ry="29"/>' +
          '<path d="M-82 0q30 2 34-16t-12-10M-74-54q20-18 30-6t-6 10M-70 40q20 0 20-16M-53 20l8 6m-1-7-6 8"/>',
      ),
      "#b99a7c",
    ),
};

const girder = (length, fill = "#59626a") =>
  b.box(length, 17, fill, `rx="1" ${b.edge("#14171a", 2)}`) +
  b.line(`M${3 - length / 2}-4H${length / 2 - 3}`, "#a9b4bb", 3) +
  b.line(`M${3 - length / 2} 5H${length / 2 - 3}`, "#343b41", 3) +
  b.times(5, () =>
    b.blot([b.between(-0.42, 0.42) * length, b.between(-3, 3)], b.between(2, 5), "#8a4a24", 'opacity=".75"'),
  );

const RUST = "#74492e";
const footings = () =>
  b.filtered(
    "cut",
    b.times(6, (i) => b.spoil(b.polar(60, i * 60 + 15), 13)),
  );
const liftGirder = (where, turn, length, fill) => b.filtered("lift", b.at(where, turn, girder(length, fill)));
const hub = (fill) =>
  b.filtered(
    "lift",
    b.path(
      b.polygon(6, (i) => b.polar(19, i * 60 + 15)),
      fill,
      b.edge("#14171a", 2),
    ),
  ) + b.times(3, (i) => b.disc(b.polar(10, i * 120), 2.6, "#343b41"));

const HEDGEHOGS = {
  "hedgehogs-site": () =>
    b.tape(b.polygon(4, (i) => b.polar(70, i * 90 + 45))) +
    b.times(4, (i) => b.stake(b.polar(70, i * 90 + 45))) +
    b.filtered(
      "lift",
      b.times(3, (i) => b.at([0, i * 19 - 19], b.between(-6, 6), girder(84))),
    ),
  "hedgehogs-finished": () => footings() + b.times(3, (i) => liftGirder([0, 0], i * 60 + 15, 136)) + hub("#7c8893"),
  "hedgehogs-worn": () =>
    footings() +
    b.scorch([14, -16], 62) +
    liftGirder([0, 0], 15, 136, RUST) +
    liftGirder([4, 16], 75, 100) +
    liftGirder([-12, 12], 135, 66, RUST) +
    liftGirder([-47, 37], 185, 36, RUST) +
    liftGirder([38, -50], 30, 42, RUST) +
    hub("#6b6259") +
    b.scorch([12, -14], 30),
  "hedgehogs-fallen": () =>
    footings() +
    b.scorch([0, 0], 52) +
    scatterStones(12, 50, 50) +
    liftGirder([-46, -22], 112, 58, RUST) +
    liftGirder([42, 34], 128, 52, RUST) +
    liftGirder([28, -50], 24, 32, RUST) +
    liftGirder([-26, 50], 40, 22),
};

export default Object.fromEntries([...b.sized(200, 160, COILS), ...b.sized(160, 160, HEDGEHOGS)]);
