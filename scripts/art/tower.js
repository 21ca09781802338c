// A watchtower's rim carries its detail, because a token hides everything within 80 pixels of the centre.
import * as b from "./brushes.js";
import { scraped, stakedOut } from "./ground.js";
import { scatterStones, sides, square } from "./layout.js";
import { BARK, pole, stump, TIMBER_EDGE, woodChips } from "./timber.js";

const DECK = ["#c59f66", "#b48a55", "#d0ab72"];
const CORNER = [76, 76];

const cornerPost = () =>
  b.disc(CORNER, 15, BARK[0], TIMBER_EDGE) +
  b.disc(CORNER, 10.5, "#e2c08a") +
  b.disc(CORNER, 5, "none", b.edge("#a67c49"));

/** The legs splay out and narrow towards the ground, so that the platform looks far above it. */
const trestle = () =>
  b.path("M-84 84 84-84 126-42V126H-42Z", "#0b0f08", 'opacity=".25"') +
  b.filtered("blur", b.path("M-80 84 84-80 120-44V120H-44Z", "#0b0f08", 'opacity=".55"')) +
  sides(() => b.line("M-102 102H102", "#24180c", 6) + b.line("M-102 102H102", BARK[2], 3.2)) +
  sides(() => b.path("M85 65 115 107 107 115 65 85Z", BARK[2], TIMBER_EDGE));

function ladder(rungs) {
  const shape = `M-19 0-14 56M19 0 14 56${b.times(rungs, (i) => `M${i - 18} ${i * 12 + 11}H${18 - i}`)}`;
  return b.line(shape, "#24180c", 8) + b.line(shape, "#ecd3a0", 4.5);
}

const deckBoard = (index, fills) => b.at([0, index * 18 - 63], 0, b.plank(148, 17.5, fills));
const deck = (fills) =>
  square(76, 0, "#24180c") +
  b.times(8, (i) => deckBoard(i, fills)) +
  b.filtered("blur", b.line("M-64 66V-64H66", "#0008", 12));
const parapet = (fills) => b.at([0, 78], 0, pole(176, 17, fills));

const TOWER = {
  "tower-site": () =>
    scraped() +
    stakedOut(108) +
    b.filtered(
      "lift",
      b.times(3, (i) => b.at([0, 0], i * 90 + 90, parapet(b.WOODS))) +
        b.at([0, 0], 45, pole(200, 11)) +
        b.times(2, (i) => deckBoard(i, DECK)) +
        sides(cornerPost) +
        b.at([-14, 50], 14, ladder(4)),
    ),
  "tower-finished": () =>
    trestle() +
    deck(DECK) +
    b.filtered("lift", sides(() => parapet(BARK)) + sides(cornerPost) + b.at([0, 66], 0, ladder(4))),
  "tower-worn": () =>
    trestle() +
    deck(["#8c7250", "#7a6446", "#96794f"]) +
    b.path(
      "M74-72H10l16 12-24 8 30 10-12 12 28 6-6 14H74ZM-74 26l34 4-14 10 26 10-22 8 8 12H-74Z",
      "#120d08",
      b.edge("#b08e5a"),
    ) +
    b.filtered(
      "lift",
      parapet(b.CHARRED) +
        b.at([-78, -32], 90, b.splinter(104, 17, BARK)) +
        b.at([-34, -80], -4, b.splinter(100, 17, BARK)) +
        b.at([84, 36], -80, b.splinter(92, 17, BARK)) +
        b.at([58, -102], 24, b.splinter(54, 12)) +
        sides((side) => (side === 3 ? stump(CORNER, 15) : cornerPost())) +
        b.at([0, 66], -12, ladder(2)),
    ) +
    b.scorch([74, -56], 50) +
    b.scorch([-78, 46], 40),
  "tower-fallen": () =>
    b.filtered("blasted", square(90, 40, "#6d5e4b", 'opacity=".8"')) +
    b.scorch([6, -4], 90) +
    scatterStones(14, 100, 100) +
    woodChips(24, 104, 104) +
    b.filtered(
      "lift",
      sides(() => stump(CORNER, 15)) +
        b.at([-22, -70], 16, b.splinter(140, 17, BARK)) +
        b.at([74, 6], 108, b.splinter(124, 17, BARK)) +
        b.times(3, (i) => b.at([i * 15 - 76, i * 7 + 6], 112 + i * 6, b.splinter(b.between(64, 96), 15, b.WOODS))) +
        b.at([16, -18], -40, b.splinter(70, 14)) +
        b.at([26, 62], 62, ladder(4)),
    ),
};

export default Object.fromEntries(b.sized(256, 256, TOWER));
