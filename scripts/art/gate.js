// Each picture is one leaf of a gate, hinged on the left, so that a half-turned copy makes the other leaf.
import * as b from "./brushes.js";
import { marked } from "./ground.js";
import { pole, stump, TIMBER_EDGE, woodChips } from "./timber.js";

const OAK = ["#a8622f", "#9a5729", "#b56f38"];
const IRON = "#2b3136";
const STEEL_EDGE = b.edge("#14171a", 2);

/** The picture is cut off at the leaf's free edge, so that it never covers the other leaf. */
const clipped = (body) =>
  `<clipPath id="space">${b.path("M-100-80H80V80H-100Z", "#000")}</clipPath><g clip-path="url(#space)">${body}</g>`;
const mirrored = (id, body) => b.define(id, body) + `<use href="#${id}"/><use href="#${id}" transform="scale(1-1)"/>`;

const threshold = () =>
  b.filtered("blur", b.at([34, 0], 0, b.box(190, 144, "#b89c6a", 'rx="40"'))) +
  b.line("M36-68V68", "#6b4d2e", 10, 'opacity=".4" stroke-linecap="butt"');
const hingePost = (fill = "#8c673c") =>
  b.filtered(
    "lift",
    b.at(
      [-60, 0],
      0,
      b.box(46, 70, IRON, `rx="5" ${STEEL_EDGE}`) +
        b.box(32, 54, fill, TIMBER_EDGE) +
        b.path("M-16-27 0-10V10L-16 27Z", "#fff3") +
        b.path("M16-27 0-10V10L16 27Z", "#0004") +
        b.line("M-16-27 0-10 16-27M-16 27 0 10 16 27M0-10V10", "#3d2912", 1.4),
    ),
  );

const boards = (count, width, fills) =>
  b.times(count, (i) => b.at([i * 17.5 + 8.75, 0], 90, b.plank(width, 17.5, fills)));
const strap = (length) =>
  b.path(`M-4-6H${length - 16}l4-5 14 11-14 11-4-5H-4Z`, IRON, b.edge("#14171a", 1)) +
  b.times(Math.floor(length / 17), (i) => b.disc([i * 17 + 8, 0], 2.3, "#b4bdc2"));
const handles = () =>
  b.times(2, (i) => b.at([60, i ? 27 : -27], 0, b.ring(8, "#14171a", 6.5) + b.ring(8, "#e6b443", 3.2)));
const shutLeaf = (fills = OAK) =>
  b.filtered("lift", b.at([-43, 0], 0, boards(7, 42, fills) + strap(88))) + b.line("M79-21V21", "#14100a", 4);

/** The bar lies on both faces, because the other leaf is this one half-turned. */
const bars = () =>
  b.filtered(
    "lift",
    mirrored(
      "bar",
      b.at([34, -30], 0, b.box(116, 17, "#c3ccd2", `rx="3" ${STEEL_EDGE}`)) +
        b.line("M-20-25H90", "#7c8893", 4) +
        b.times(2, (i) => b.at([i * 42 - 4, -28], 0, b.box(12, 29, IRON, `rx="2" ${STEEL_EDGE}`))),
    ) +
      b.at(
        [80, 0],
        0,
        b.box(36, 84, "#c3ccd2", `rx="5" ${STEEL_EDGE}`) +
          b.box(26, 34, "#e6b443", `rx="5" ${STEEL_EDGE}`) +
          b.disc([0, 0], 6, IRON),
      ),
  );

/** The leaf folds in two about its post, so that a half-turned copy still matches it. */
const foldedLeaf = () =>
  b.filtered(
    "lift",
    mirrored("fold", b.at([-29, -6], -97, boards(4, 22, OAK) + `<g transform="scale(1 .6)">${strap(58)}</g>`)),
  );

const GATE = {
  "gate-site": () =>
    woodChips(10, 60, 36) +
    marked(
      b.times(2, (i) => b.at([16, i ? 17 : -17], 0, b.plank(104, 11))) +
        b.at([-34, 0], 0, boards(2, 56, ["#d3ae74", "#c59f66"])) +
        b.at([36, 0], -38, b.plank(62, 12)),
    ) +
    hingePost("#c59f66"),
  "gate-finished": () => threshold() + handles() + shutLeaf() + hingePost(),
  "gate-barred": () => threshold() + shutLeaf() + bars() + hingePost(),
  "gate-open": () => threshold() + foldedLeaf() + hingePost(),
  "gate-worn": () =>
    threshold() +
    b.scorch([16, 0], 48) +
    woodChips(18, 56, 58) +
    handles() +
    shutLeaf(["#8c5a34", "#74482a", "#96633a"]) +
    b.path("M-14-23-4-4 6-12 16 8 26-9 36-2 46-23ZM30 23 40 10 47 16 56 7 64 23Z", "#17110b", b.edge("#e2c08a", 2)) +
    b.at([10, -38], -24, b.splinter(40, 10, OAK)) +
    b.at([20, 40], 200, b.splinter(36, 10, OAK)) +
    hingePost("#74593a"),
  "gate-fallen": () =>
    threshold() +
    b.scorch([-34, 0], 56) +
    woodChips(22, 62, 60) +
    b.filtered(
      "lift",
      b.at([-44, -22], -52, boards(2, 30, OAK) + strap(50)) +
        b.at([-22, 44], 40, b.splinter(52, 14, OAK)) +
        b.at([38, -54], 166, b.splinter(36, 11, OAK)) +
        b.at([-58, 40], 112, pole(44, 20, b.CHARRED)) +
        stump([-64, 0], 20),
    ),
};

export default Object.fromEntries(
  Object.entries(GATE).map(([name, draw]) => [name, () => b.picture(200, 160, clipped(draw()))]),
);
