// A stone wall is drawn to the picture's very edge, because the overlap has to fill the outside of a bend.
import * as b from "./brushes.js";
import { marked, trodden } from "./ground.js";
import { bothSides, scatterStones } from "./layout.js";

export const GREYS = ["#a3a49e", "#94989a", "#b3b1a6", "#8b8c86"];
const PAVING = ["#85847b", "#7a7b76", "#908d82", "#7f7d73"];

const block = (where, width, height, fill, turn = 0) =>
  b.at(
    where,
    turn,
    b.box(width, height, fill, `rx="2.5" ${b.STONE_EDGE}`) +
      b.line(`M${3 - width / 2} ${height / 2 - 4}V${3 - height / 2}h${width - 7}`, "#fff5", 2),
  );

/** A broken stone has one lit face, so that a heap of them has depth. */
export const BROKEN_STONE = b.define(
  "broken",
  b.path("M-12-7 2-11 12-5 11 7-1 11-11 6Z", "inherit", b.edge("#26292b", 1.6)) +
    b.path("M-10-6 2-9 5-1-6 3Z", "#fff4") +
    b.path("M5-1 11-4 10 6-1 10Z", "#0003"),
);
export const brokenStone = (where, scale, fills = GREYS) =>
  b.place("broken", where, b.between(-50, 50), { scale, fill: b.oneOf(fills) });

/** The paving's colours repeat once a space, so that overlapping neighbours agree. */
const paving = (y, count, shift) =>
  b.times(count, (i) =>
    b.at([(i - (count - 1) / 2) * 40, y], 0, b.box(40, 21, PAVING[(i + shift) % 4], b.edge("#3c3d3b", 1.8))),
  );

const wall = () =>
  b.filtered("blur", b.box(180, 128, "#000", 'opacity=".6"')) +
  paving(-21, 5, 0) +
  paving(0, 6, 2) +
  paving(21, 5, 1) +
  bothSides(
    b.line("M-80-28H80", "#0004", 8, 'stroke-linecap="butt"') +
      b.at([0, -44], 0, b.box(198, 26, "#5f615f", b.STONE_EDGE)),
  ) +
  b.times(50, () => b.disc([b.between(-78, 78), b.between(-54, 54)], 1.2, b.oneOf(["#0003", "#fff3"])));

const merlon = (index, y) => block([(index - 1.5) * 53.33, y], 35, 31, ["#bdbcb2", "#adaea8", "#c6c3b6"][index % 3]);
const merlons = (indexes, y) => indexes.map((index) => merlon(index, y)).join("");
const debris = (count, [x, y], width, height) =>
  b.times(count, () =>
    brokenStone([x + b.between(-width, width), y + b.between(-height, height)], b.between(0.5, 1.1)),
  );

export default Object.fromEntries(
  b.sized(200, 160, {
    "stone-site": () =>
      b.filtered("cut", b.box(164, 76, "#98784e")) +
      marked(
        b.times(3, (i) => block([i * 38 - 58, -23], 37, 23, b.oneOf(GREYS))) +
          b.times(2, (i) => block([i * 38 - 48, 0], 37, 23, b.oneOf(GREYS))) +
          block([-58, 23], 37, 23, GREYS[0]) +
          block([8, 26], 30, 19, GREYS[2], 16) +
          b.shovel([54, 0], 100, 0.8),
      ),
    "stone-finished": () => wall() + merlons([0, 1, 2, 3], -45) + merlons([0, 1, 2, 3], 45),
    "stone-worn": () =>
      BROKEN_STONE +
      wall() +
      merlons([0, 3], -45) +
      merlons([0, 1, 3], 45) +
      b.filtered(
        "cut",
        b.blot([-18, -40], 28, "#3f3c37") + b.blot([22, -46], 20, "#4c4841") + b.blot([30, 44], 22, "#3f3c37"),
      ) +
      b.scorch([-6, -24], 42) +
      b.line("M-14-24l8 16-12 10 10 14-6 16M-6-8l22 4 8 14 8 16M-18 2l-22 4-10-10M16-4l22-10 14 4", "#141414", 3.4) +
      debris(9, [0, -52], 40, 16) +
      debris(5, [30, 54], 18, 14),
    "stone-fallen": () =>
      BROKEN_STONE +
      trodden("#8d8676") +
      b.filtered("blasted", bothSides(b.line("M-68-36V36", "#6f6b62", 32))) +
      scatterStones(30, 54, 62, 0.4, 1.1) +
      b.filtered(
        "lift",
        debris(13, [-58, 0], 18, 58) +
          debris(13, [58, 0], 18, 58) +
          block([-66, 24], 34, 23, GREYS[0], 62) +
          block([66, -26], 34, 23, GREYS[2], -70),
      ) +
      brokenStone([-24, -52], 0.7) +
      brokenStone([26, 50], 0.8),
  }),
);
