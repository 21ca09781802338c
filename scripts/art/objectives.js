import * as b from "./brushes.js";

const CENTRE = [0, 0];
const INK = b.edge("#12161a", 3);
const STEEL = "#9aa6b0";

/** One base for all, so that an objective is known as one whatever stands on it. */
const token = (body) =>
  b.picture(
    256,
    256,
    b.disc(CENTRE, 123, "#22272d", INK) +
      b.ring(114, "#e6b443", 9, 'pathLength="80" stroke-dasharray="8 2" stroke-dashoffset="4" stroke-linecap="butt"') +
      b.disc(CENTRE, 105, "url(#deck)", INK) +
      b.ring(88, "#ffffff18", 2) +
      b.times(8, (i) => b.disc(b.polar(97, i * 45 + 22.5), 3, "#7c8893")) +
      b.filtered("lift", body),
  );

const flag = () =>
  b.times(7, (i) =>
    b.bag(
      b.polar(26, i * 51.4).map((value, axis) => value + [-36, 44][axis]),
      i * 51.4 + 90,
      0.72,
    ),
  ) +
  b.path("M-36-72Q-10-86 18-68T80-62L60-32 84-2Q50 10 20-6T-36-8Z", "#e9e2cf", INK) +
  b.path("M4-74Q11-72 18-68T36-60V1Q28-2 20-6T4-12Z", "#000", 'opacity=".2"') +
  b.path("M-14-60h9v7h7v-7h9v7h7v-7h9v16l-6 5v17h-29v-17l-6-5Z", "#b8342a") +
  b.line("M-36 44V-76", "#12161a", 11) +
  b.line("M-36 44V-76", "#d5dde2", 6) +
  b.disc([-36, -79], 8, "#e6b443", INK);

const terminal = () =>
  b.line("M-40 50Q-50 86-14 84T30 90M44 50Q52 70 66 66", "#12161a", 7) +
  b.path("M-64-64H64L74 14V56H-74V14Z", "#7c8893", INK) +
  b.path("M-74 14H74V56H-74Z", "#56616b", INK) +
  b.at([0, -25], 0, b.box(110, 60, "#0b3440", `rx="5" ${INK}`)) +
  b.line("M-46-20h16l7-20 11 34 9-24 6 10h10", "#5ff0f5", 4) +
  b.line("M24-42h22M24-31h14M24-20h22M24-9h10", "#3fb4c4", 4) +
  b.times(14, (i) => b.at([(i % 7) * 14 - 58, i < 7 ? 28 : 42], 0, b.box(10, 9, "#d5dde2", 'rx="2"'))) +
  b.disc([54, 35], 10, "#e24a35", INK);

const crate = () =>
  b.at(
    CENTRE,
    -12,
    b.box(146, 112, "#55663a", `rx="6" ${INK}`) +
      b.box(124, 90, "#738749", b.edge("#333d22", 2)) +
      b.line("M-60-27H60M-60-9H60M-60 9H60M-60 27H60", "#55663a", 3) +
      b.times(2, (i) =>
        b.at(
          [i ? 42 : -42, 0],
          0,
          b.box(13, 116, "#2d3327", b.edge("#12161a")) + b.box(18, 20, STEEL, `rx="3" ${INK}`),
        ),
      ) +
      b.times(4, (i) =>
        b.at(
          [i % 2 ? 65 : -65, i < 2 ? -48 : 48],
          0,
          b.box(20, 20, STEEL, `rx="4" ${INK}`) + b.disc(CENTRE, 2.5, "#363e48"),
        ),
      ) +
      b.at(CENTRE, 45, b.box(38, 38, "#e6b443", `rx="3" ${b.edge("#12161a", 2)}`)) +
      b.line("M-10 1 0-9 10 1M-10 11 0 1 10 11", "#22272d", 4),
  );

const relay = () =>
  b.times(3, (i) =>
    b.at(
      CENTRE,
      i * 120 + 75,
      b.at([48, 0], 0, b.box(70, 12, "#7c8893", INK)) + b.at([84, 0], 0, b.box(16, 24, "#56616b", `rx="3" ${INK}`)),
    ),
  ) +
  b.at(
    [-8, 8],
    -45,
    `<ellipse rx="52" ry="64" fill="#e4eaee" ${INK}/><ellipse cx="-4" rx="40" ry="53" fill="#b9c4cc"/><ellipse cx="-8" rx="20" ry="27" fill="${STEEL}"/>` +
      b.line("M-8 0H40M0-60 40 0 0 60", "#363e48", 4) +
      b.disc([40, 0], 9, "#e24a35", INK) +
      b.line("M60-16Q70 0 60 16M72-27Q89 0 72 27M85-37Q107 0 85 37", "#6cc8ff", 5),
  );

const reactor = () =>
  b.times(6, (i) =>
    b.at(
      b.polar(76, i * 60),
      i * 60,
      b.box(34, 30, "#b5703a", `rx="4" ${INK}`) + b.line("M2-14v28M9-14v28", "#5c3418", 3),
    ),
  ) +
  b.disc(CENTRE, 70, "#7c8893", INK) +
  b.ring(58, "#e6b443", 13) +
  b.ring(58, "#12161a", 13, 'pathLength="24" stroke-dasharray="1" stroke-linecap="butt"') +
  b.disc(CENTRE, 47, "url(#glow)", INK) +
  b.times(3, (i) => b.at(CENTRE, i * 120 - 90, b.path("M24-5 50-11V11L24 5Z", "#56616b", INK))) +
  b.ring(24, "#12161a", 3, 'opacity=".55"');

export default Object.fromEntries(
  Object.entries({ flag, terminal, crate, relay, reactor }).map(([name, draw]) => [
    `objective-${name}`,
    () => token(draw()),
  ]),
);
