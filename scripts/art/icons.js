// The builder's icons for the newer kinds of art: a side view, on the same sky and ground as the first three.
import * as b from "./brushes.js";

const icon = (horizon, body) => () =>
  '<svg xmlns="http://www.w3.org/2000/svg" width="128" height="128" viewBox="0 0 64 64" stroke-linejoin="round" stroke-linecap="round">' +
  '<rect width="64" height="64" rx="10" fill="#b9cbd1"/>' +
  `${b.path(`M0 ${horizon}h64V54a10 10 0 0 1-10 10H10A10 10 0 0 1 0 54z`, "#8a6a3b")}${body}</svg>\n`;

const soldier = (x, y) =>
  b.at(
    [x, y],
    0,
    b.path("M-5 22V9q5-7 10 0v13z", "#7d8f5c") +
      b.disc([0, 0], 4, "#d9b38c") +
      b.path("M-5-1a5 6 0 0 1 10 0l2 1H-7z", "#55643c"),
  );
const layer = (count, y) =>
  b.times(count, (i) =>
    b.at([32 + (i - (count - 1) / 2) * 13, y], 0, b.box(13, 7, "#d8c391", `rx="3.5" ${b.edge("#6d5a33", 1)}`)),
  );
const hedgehog = (x) =>
  b.line(`M${x - 10} 48l20-22M${x + 10} 48l-20-22M${x} 50V24`, "#22272d", 5) +
  b.line(`M${x - 10} 48l20-22M${x + 10} 48l-20-22M${x} 50V24`, "#7c8893", 2.5);
const buried = (x) => b.at([x, 49], 0, b.box(15, 6, "#3d4a29", 'rx="2"') + b.at([0, -4], 0, b.box(5, 3, "#c9d1d6")));
const TIMBER_EDGE = b.edge("#3a2712", 1);
const pointedLog = (where, turn, width, height) =>
  b.at(
    where,
    turn,
    b.path(`M${-width / 2} 0v${8 - height}h${width}V0z`, "#a67c49", TIMBER_EDGE) +
      b.path(`M${-width / 2} ${8 - height}L0 ${-height}l${width / 2} 8z`, "#ecd3a0", TIMBER_EDGE),
  );

export default {
  weapon: icon(
    48,
    b.path("M32 9l5 15 13-9-5 16 13 3-13 6 6 9H13l6-9-13-6 13-3-5-16 13 9z", "#e5672f", b.edge("#6e2a1c")) +
      b.path("M32 26l3 9 8-3-3 8 3 9H21l3-9-3-8 8 3z", "#f6d365"),
  ),
  "blueprint-bags": icon(48, soldier(32, 19) + layer(4, 45) + layer(3, 38) + layer(4, 31)),
  "blueprint-bunker": icon(
    46,
    b.path("M8 48l4-22q1-6 8-6h24q7 0 8 6l4 22z", "#94989a", b.edge("#3c4043")) +
      b.path("M19 29h26v7H19z", "#17191b") +
      b.line("M32 33l15 4", "#56616b", 2.5) +
      b.path("M0 47q8-12 15 1zM64 47q-8-12-15 1z", "#8a6a3b"),
  ),
  "blueprint-pit": icon(
    34,
    b.path("M2 34h54v20H18z", "#3b2a18") +
      b.path("M48 35q7-13 16 0z", "#8a6a3b") +
      b.path("M20 36h32v9H17z", "#66784a") +
      b.path("M27 25h15l3 11H24z", "#7d8f5c") +
      b.line("M42 25H60", "#55643c", 3) +
      b.at([35, 48], 0, b.box(34, 9, "#59626a", 'rx="4.5"')),
  ),
  "blueprint-coils": icon(
    46,
    b.line("M9 48V20M55 48V20", "#5a4631", 3.5) +
      b.times(
        6,
        (i) => `<ellipse cx="${14 + i * 7.2}" cy="35" rx="7" ry="11" fill="none" ${b.edge("#2b3136", 1.6)}/>`,
      ) +
      b.line("M4 23H60M20 20l4 6m0-6l-4 6M40 20l4 6m0-6l-4 6", "#2b3136", 1.3),
  ),
  "blueprint-mines": icon(
    42,
    b.line("M32 43V14", "#5a4631", 3) +
      b.path("M18 10h28L32 33z", "#c8321f", b.edge("#f7f1e0")) +
      b.disc([32, 17], 4, "#f7f1e0") +
      b.at([32, 22], 0, b.box(4, 3, "#f7f1e0")) +
      buried(16) +
      buried(48),
  ),
  "blueprint-hedgehogs": icon(46, hedgehog(17) + hedgehog(47)),
  "blueprint-palisade": icon(
    48,
    b.times(6, (i) => pointedLog([12 + i * 8, 51], 0, 8, i % 2 ? 38 : 41)) + b.line("M7 28H57M7 43H57", "#5b4226", 3),
  ),
  "blueprint-gate": icon(
    48,
    b.path("M13 50V24Q32 10 51 24V50z", "#9a5f35", TIMBER_EDGE) +
      b.line("M19 21V50M25.5 18V50M38.5 18V50M45 21V50", "#5c3418", 1) +
      b.line("M32 17V50", "#22170c", 2) +
      b.line("M13 28H25M13 44H25M51 28H39M51 44H39", "#22272d", 3) +
      b.times(2, (i) => pointedLog([10 + i * 44, 52], 0, 8, 44) + b.at([28 + i * 8, 36], 0, b.ring(2, "#e6b443", 1.4))),
  ),
  "blueprint-stone": icon(
    48,
    b.path("M6 51V15h12v8h8v-8h12v8h8v-8h12v36z", "#a3a49e", b.edge("#3c4043")) +
      b.line(
        "M6 23H58M6 30H58M6 37H58M6 44H58" +
          b.times(4, (row) => b.times(4, (i) => `M${(row % 2 ? 17 : 11) + i * 12} ${23 + row * 7}v7`)),
        "#5d6162",
        1,
      ),
  ),
  "blueprint-tower": icon(
    52,
    b.line("M23 28 18 56M41 28l5 28M23 30 44 43 19 54M41 30 20 43l25 11", "#5b4226", 2.5) +
      b.line("M21 20V12M43 20V12", "#5b4226", 2) +
      b.path("M18 21h28v9H18z", "#b48a55", TIMBER_EDGE) +
      b.line("M25 21v9M32 21v9M39 21v9", "#5b4226", 1) +
      b.path("M14 13 32 4l18 9z", "#7a3b2e", TIMBER_EDGE),
  ),
  "blueprint-stakes": icon(
    46,
    b.times(3, (i) => pointedLog([9 + i * 13, 50], 36, 5, 37)) +
      b.times(3, (i) => b.path(`M${2 + i * 13} 53q7-11 14 0z`, "#6b4d2e")),
  ),
  "blueprint-spikes": icon(
    24,
    b.path("M10 24h44l-3 33H13z", "#2c1f12") +
      b.times(4, (i) => pointedLog([18.5 + i * 9, 57], 0, 5, 24)) +
      b.line("M6 23 27 25M58 23 40 27", "#5b4226", 2.5) +
      b.times(6, (i) =>
        b.at([[9, 17, 24, 42, 49, 56][i], 21], i % 2 ? 25 : -25, b.box(9, 5, i % 2 ? "#6c7d3f" : "#4d6030", 'rx="4"')),
      ),
  ),
};
