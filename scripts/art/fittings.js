import * as b from "./brushes.js";

const SOOTY = ["#85764f", "#75694a", "#93845c"];

/** A strip may have either long side to the wall. */
const strip = (body) => b.picture(256, 48, body);

const stack = (x) =>
  b.line(`M${x - 26}-18v36M${x + 26}-18v36`, "#5b4226", 6) +
  b.times(3, (i) => b.at([x + b.between(-4, 4), i * 10 - 10], 0, b.plank(84, 9, ["#d3ae74", "#c59f66"]))) +
  b.at([x, 0], b.between(8, 14), b.plank(78, 9, ["#e2c08a"]));

function net() {
  const peg = (i) => b.polar(124, i * 45 + 22.5).join(" ");
  const shape = `M${peg(0)}${b.times(8, (i) => `Q${b.polar(98, i * 45 + 45).join(" ")} ${peg(i + 1)}`)}Z`;
  const mesh = b.times(29, (i) => `M${i * 18 - 380}-128l256 256M${i * 18 - 124}-128l-256 256`);
  // Thickest at the hem, so that a token under it can still be told.
  const leaf = () => {
    const where = b.polar(112 * b.between(0.02, 1) ** 0.35, b.between(0, 360));
    const [x, y] = where.map(Math.round);
    const turn = Math.round(b.between(0, 180));
    return `<use href="#leaf" transform="translate(${x} ${y})rotate(${turn})" fill="${b.oneOf(["#4d6030", "#6c7d3f", "#39482a", "#8d8750"])}"/>`;
  };
  return (
    `<defs><clipPath id="hem">${b.path(shape, "#000")}</clipPath><path id="leaf" d="M-12 0-6-5-1-2 5-6 12-1 6 5 1 2-5 6Z"/></defs>` +
    b.path(shape, "#39482a", `fill-opacity=".2" ${b.edge("#333d22", 2)}`) +
    b.line(mesh, "#2c361d", 1.2, 'opacity=".7" clip-path="url(#hem)"') +
    `<g opacity=".9">${b.filtered("lift", b.times(110, leaf))}</g>`
  );
}

/** A closed coil has no direction. */
function coil() {
  const hoop = '<ellipse rx="38" ry="29"/>';
  const barbs = '<path d="M33-4l10 8m0-8l-10 8M-43-4l10 8m0-8l-10 8M-4-34l8 10m0-10l-8 10"/>';
  const loops = b.times(15, (i) => b.at(b.polar(b.between(58, 86), i * 24), i * 24 + b.between(-25, 45), hoop + barbs));
  const picket = b.plank(236, 13, b.CHARRED);
  return (
    `<defs><g id="coil" fill="none">${loops}</g></defs>` +
    b.filtered("lift", b.at([0, 0], 43, picket) + b.at([0, 0], -47, picket)) +
    `<use href="#coil" ${b.edge("#14171a", 6)} opacity=".8"/><use href="#coil" ${b.edge("#a3adb2", 2.2)}/>` +
    b.line("M-7-7 7 7M7-7-7 7", "#cdd5d9", 2.4)
  );
}

export default {
  "house-site": () =>
    strip(
      b.tape("M-128 0H128") +
        b.filtered("lift", stack(-52) + b.bag([58, -8], 8, 0.85) + b.bag([72, 8], -10, 0.85)) +
        b.stake([-118, 0]) +
        b.stake([16, 0]) +
        b.stake([118, 0]),
    ),
  "house-finished": () =>
    strip(
      b.filtered(
        "lift",
        b.times(4, (i) => b.at([i % 2 ? 64 : -64, i < 2 ? -16 : 16], 0, b.plank(127, 10))) + b.box(256, 24, "#4a3c22"),
      ) +
        b.filtered(
          "lift",
          b.times(6, (i) => b.bag([(i - 2.5) * 42.6, 0], 0, 1.1)),
        ),
    ),
  "house-worn": () =>
    strip(
      b.times(4, (i) => b.scorch([i * 56 - 76, 0], 24)) +
        b.times(22, () => b.stone([b.between(-120, 120), b.between(-17, 17)])) +
        b.filtered(
          "lift",
          b.at([-92, -14], 3, b.splinter(70, 10)) +
            b.at([94, 14], 184, b.splinter(64, 10)) +
            b.at([8, 0], -22, b.splinter(70, 10)) +
            b.bag([-105, 4], 6, 1, SOOTY) +
            b.burstBag([-62, 4], 12) +
            b.bag([106, -5], -8, 1, SOOTY) +
            b.burstBag([64, -3], 170),
        ),
    ),
  camouflage: () => b.picture(256, 256, net()),
  wire: () => b.picture(256, 256, coil()),
};
