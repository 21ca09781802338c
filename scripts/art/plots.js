// Works with one picture over all their ground. Their spaces end 102 from the centre, and tokens hide what is within.
import * as b from "./brushes.js";
import { scraped, stakedOut } from "./ground.js";
import { inside, onEdge, sides, square } from "./layout.js";

const slit = (x) => b.path(`M${x - 9}-91h18l8-23h-34Z`, "#17191b") + b.line(`M${x - 17}-114h34`, "#b9bcba", 2);
const floorboards = (fills) => b.times(12, (i) => b.at([0, i * 15 - 82.5], 0, b.plank(180, 14, fills)));

/** Seen without its roof, so that those inside can be. */
const shell = (wall, fills) =>
  b.filtered("soil", square(122, 30, "#7d6440")) +
  b.filtered("lift", square(114, 20, wall, b.STONE_EDGE)) +
  square(107, 15, "none", b.edge("#ffffff30", 3)) +
  b.times(90, () => b.disc(onEdge(93, 106), b.between(0.5, 1.4), b.oneOf(["#0003", "#fff4"]))) +
  sides(() => b.line("M0-91V-113", "#0004", 1.2) + slit(-48) + slit(48)) +
  square(91, 3, "#24201b", b.STONE_EDGE) +
  floorboards(fills) +
  b.filtered("blur", square(89, 3, "none", b.edge("#000a", 9)));

const crack = (where, turn) => b.at(where, turn, b.line("M0-12l4 7-6 5 5 6-3 7M-2 0l-9 3", "#1a1a1a", 1.6));
const parapet = (count, out, open) =>
  b.filtered(
    "lift",
    sides((side) =>
      side === open
        ? ""
        : b.times(count, (i) => b.bag([((i + 0.5) / count - 0.5) * 2 * out, -out], 0, (0.051 * out) / count)),
    ),
  );

const BUNKER = {
  "bunker-site": () =>
    scraped() +
    b.filtered(
      "lift",
      b.times(3, (i) =>
        b.at(
          [0, 0],
          i * 90 + 180,
          b.at([0, -92], 0, b.plank(170, 8)) + b.times(9, (j) => b.line(`M${j * 20 - 80}-101v18`, "#6a3b20", 2)),
        ),
      ),
    ) +
    stakedOut(112) +
    b.filtered("lift", b.shovel([34, 36], 130, 0.8)),
  "bunker-finished": () => shell("#94989a", ["#6f573a", "#654e33", "#78603f"]),
  "bunker-worn": () =>
    shell("#7b7c7a", b.CHARRED) +
    b.filtered("blasted", b.blot([98, -62], 20, "#544738") + b.blot([-96, 60], 14, "#544738")) +
    b.scorch([90, -64], 38) +
    b.scorch([-92, 62], 32) +
    b.scorch([-20, -100], 24) +
    crack([-74, -102], 0) +
    crack([102, 20], 90) +
    crack([20, 102], 10) +
    crack([-102, -18], 80) +
    b.times(30, () => b.stone(onEdge(70, 118))),
  "bunker-sandbags": () => parapet(9, 119),
};

const tracks = () =>
  b.times(2, (i) =>
    b.line(`M${i ? 38 : -38}-60V124`, "#2c2115", 17, 'stroke-dasharray="4 4" stroke-linecap="butt" opacity=".55"'),
  );
const BANK = "M-107 108V-92Q-107-107-92-107H92Q107-107 107-92V108";

/** A bank on three sides, and a ramp on the fourth. */
const banked = (filter, earth, crest) =>
  b.filtered(
    filter,
    square(112, 16, "#7a5d3a") +
      b.filtered("blur", b.box(190, 200, "#5b452d") + b.at([0, -16], 0, b.box(186, 160, "#45341f"))) +
      b.line(BANK, "#241a0f", 36) +
      b.line(BANK, earth, 27) +
      b.filtered("blur", b.line(BANK, crest, 10)),
  ) + tracks();

const revetment = (fills) =>
  b.filtered(
    "lift",
    b.times(3, (side) =>
      b.at(
        [0, 0],
        side * 90 - 90,
        b.times(3, (i) => b.at([i * 60 - 60, -91], 0, b.plank(59, 7, fills))),
      ),
    ),
  );

const PIT = {
  "pit-site": () =>
    scraped() + stakedOut(108) + b.filtered("lift", b.shovel([40, 44], 40, 0.6) + b.shovel([-60, -54], 160, 0.6)),
  "pit-finished": () =>
    banked("soil", "#967246", "#c09a64") +
    b.times(50, () => b.stone(onEdge(100, 118), b.between(0.3, 0.6))) +
    revetment(b.WOODS),
  "pit-worn": () =>
    banked("blasted", "#6d5e4b", "#85745c") +
    revetment(b.CHARRED) +
    b.filtered("blasted", b.blot([60, -96], 22, "#544738") + b.blot([-98, 30], 18, "#544738")) +
    b.scorch([60, -92], 36) +
    b.scorch([-94, 30], 32) +
    b.at([44, -66], 40, b.splinter(44, 7)) +
    b.times(50, () => b.stone(onEdge(70, 118), b.between(0.4, 0.9))),
  "pit-sandbags": () => parapet(11, 108, 2),
};

const sign = () =>
  b.path("M-15-10H15L0 15Z", "#c8321f", b.edge("#f7f1e0", 2)) +
  b.disc([0, -2.5], 4.6, "#f7f1e0") +
  b.at([0, 3], 0, b.box(5, 4, "#f7f1e0")) +
  b.disc([-1.8, -2.5], 1.2, "#5c130a") +
  b.disc([1.8, -2.5], 1.2, "#5c130a");
const mine = (where) =>
  b.disc(where, 9, "#55663a", b.edge("#1c2213")) + b.disc(where, 3.5, "#9aa6b0", b.edge("#1c2213", 1));
/** It is turned over everywhere alike, so that it tells nothing. */
const turned = () =>
  `<g opacity=".6">${b.filtered(
    "soil",
    b.times(150, () => b.blot(inside(88), b.between(7, 14), b.oneOf(["#755635", "#8a6a3b", "#674a2b"]))),
  )}</g>`;

const MINES = {
  "mines-site": () =>
    stakedOut(102) +
    b.filtered("lift", mine([-16, -8]) + mine([4, -14]) + mine([-4, 6]) + b.shovel([26, 18], 120, 0.6)),
  "mines-finished": () =>
    turned() +
    square(102, 0, "none", b.edge("#14171a", 3)) +
    square(102, 0, "none", b.edge("#b4bdc2", 1.2)) +
    sides(() => b.at([102, 102], 0, b.disc([0, 0], 4, "#e2c08a", b.edge("#3a2712")))) +
    b.filtered(
      "lift",
      b.times(4, (i) => b.at(b.polar(104, i * 90), 0, sign())),
    ),
};

export default Object.fromEntries(
  b.sized(256, 256, { ...BUNKER, ...PIT, ...MINES }).map(([name, draw]) => [name, () => b.enlarged(draw(), 2)]),
);
