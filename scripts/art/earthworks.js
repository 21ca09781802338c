import * as b from "./brushes.js";
import { onRing } from "./layout.js";

const CENTRE = [0, 0];
const FLOOR = "#33261a";

/** Trench pieces overlap at (±75, 0). A neighbour's floor may cover anything but the middle 34 pixels. */
const outline = (r) => `M-75 ${-r}H75a${r} ${r} 0 0 1 0 ${2 * r}H-75a${r} ${r} 0 0 1 0 ${-2 * r}Z`;
const capsule = (radius, fill, more) => b.path(outline(radius), fill, more);

/** The point and heading at `share` of the way round a capsule: a quarter for each side and each end. */
function round(radius, share) {
  const [quarter, along] = [Math.floor(share * 4) % 4, (share * 4) % 1];
  const sign = quarter < 2 ? 1 : -1;
  if (quarter % 2 === 0) return [[sign * (150 * along - 75), -sign * radius], 0];
  const [x, y] = b.polar(radius, along * 180 - 90);
  return [[sign * (75 + x), sign * y], along * 180];
}

const onRim = (low = 68, high = 88) => round(b.between(low, high), b.between(0, 1))[0];

/** Four bags a side, so that those of a straight neighbour fall in step. */
function course(radius, perEnd, offset) {
  return b.times(4, (quarter) => {
    const count = quarter % 2 === 0 ? 4 : perEnd;
    return b.times(count, (i) => b.bag(...round(radius, (quarter + (i + offset) / count) / 4)));
  });
}

/** The shade of the walls is the floor's own colour, so it vanishes where it crosses a neighbour. */
const dugFloor = (filter, marks) =>
  b.filtered("blur", capsule(62, FLOOR, 'opacity=".6"')) + b.filtered(filter, capsule(57, FLOOR) + marks);

const runners = (from, to) => b.line(`M${from}-17H${to}M${from} 17H${to}`, "#5b4226", 6);
const slat = (x, fills) => b.at([x, b.between(-1.5, 1.5)], 90 + b.between(-2, 2), b.plank(52, 11, fills));
const DUCKBOARD = ["#82623a", "#765733", "#8d6b40"];
const puddle = (where, r) => b.blot(where, r, "#454c47", b.edge("#232826", 3));

const TRENCH = {
  "trench-rim-site": () =>
    b.filtered(
      "soil",
      b.spoil([-14, -79], 15) + b.spoil([8, -78], 17) + b.spoil([28, -76], 11) + b.spoil([-8, 78], 15),
    ) +
    b.times(12, () => b.stone(onRim(), 0.5)) +
    b.tape(outline(63)) +
    b.times(4, (i) => b.stake(round(65, i / 4)[0])) +
    b.stake([-138, 0]) +
    b.stake([138, 0]),
  "trench-floor-site": () =>
    b.filtered(
      "cut",
      capsule(57, "#98784e") +
        b.times(22, () =>
          b.blot([b.between(-105, 105), b.between(-34, 34)], b.between(6, 13), b.oneOf(["#86663f", "#a68559"])),
        ) +
        b.blot([-36, 2], 31, "#755635") +
        b.blot([-34, 4], 20, "#5b452d"),
    ) + b.filtered("lift", b.shovel([0, 0], 102, 0.85)),
  "trench-rim-finished": () =>
    b.filtered(
      "soil",
      capsule(93, "#967246") +
        b.filtered(
          "blur",
          b.times(46, () => b.blot(onRim(72, 80), b.between(7, 12), b.oneOf(["#b48f5c", "#a9834f", "#7d5c37"]))),
        ),
    ) + b.times(30, () => b.stone(onRim(70, 93), b.between(0.4, 0.9))),
  "trench-rim-sandbags": () => capsule(88, "#54452a") + course(84, 7, 0) + course(69, 6, 0.5),
  "trench-floor-finished": () =>
    dugFloor("cut", b.filtered("blur", b.line("M-88 0H88", "#4b3924", 62))) +
    runners(-126, 126) +
    b.times(17, (i) => slat(i * 15 - 120, DUCKBOARD)) +
    b.times(2, (i) => b.at([0, i ? 53 : -53], 0, b.plank(36, 7)) + b.post([0, i ? 47 : -47])),
  "trench-rim-worn": () =>
    b.filtered(
      "blasted",
      capsule(85, "#6d5e4b") +
        b.times(20, () => b.blot(onRim(66, 78), b.between(6, 12), b.oneOf(["#544738", "#85745c"]))),
    ) +
    b.scorch([0, -70], 27) +
    b.scorch([-125, 48], 30) +
    b.scorch([128, -42], 30) +
    b.scorch([30, 72], 22) +
    b.times(34, () => b.stone(onRim(64, 92))) +
    b.at([-10, 76], 160, b.splinter(40, 9)),
  "trench-floor-worn": () =>
    dugFloor(
      "blasted",
      puddle([-42, 8], 22) + puddle([58, -16], 15) + b.blot([2, 42], 24, "#6d5e4b") + b.blot([-6, -48], 15, "#544738"),
    ) +
    runners(80, 115) +
    slat(90, b.CHARRED) +
    slat(106, b.CHARRED) +
    slat(-100, b.CHARRED) +
    b.at([-78, -4], 65, b.splinter(44, 11)) +
    b.at([-2, -8], 112, b.splinter(54, 11)) +
    b.at([48, 18], -24, b.splinter(42, 10)) +
    b.times(7, () => b.stone([b.between(-18, 18), b.between(22, 50)])),
};

const log = (side, draw) => b.at(b.polar(94, side * 45), side * 45 + 90 + b.between(-2, 2), draw);

/** A token hides everything within 90 pixels of the centre. */
const FOXHOLE = {
  "foxhole-site": () =>
    b.filtered(
      "soil",
      b.disc(CENTRE, 94, "#98784e") +
        b.times(20, () => b.blot(onRing(20, 78), b.between(6, 13), b.oneOf(["#86663f", "#a68559"]))) +
        b.blot([-6, 4], 56, "#755635") +
        b.blot([-12, 8], 36, "#54402b"),
    ) +
    b.filtered("soil", b.spoil([52, -92], 20) + b.spoil([96, -50], 19) + b.spoil([80, -76], 28)) +
    b.times(14, () => b.stone(onRing(60, 112))) +
    b.tape(b.polygon(6, (i) => b.polar(113, i * 60 + 15))) +
    b.times(6, (i) => b.stake(b.polar(113, i * 60 + 15))) +
    b.filtered("lift", b.shovel([-76, 76], 48, 1.1)),
  "foxhole-finished": () =>
    b.filtered("soil", b.disc(CENTRE, 122, "url(#berm)")) +
    b.times(26, () => b.stone(onRing(106, 120), b.between(0.4, 0.9))) +
    b.filtered(
      "lift",
      b.times(5, (i) => b.at([i * 16 - 32, 0], 90 + b.between(-2, 2), b.plank(74, 13, DUCKBOARD))) +
        b.times(8, (side) => log(side, b.plank(82, 13))) +
        b.times(8, (side) => b.post(b.polar(98, side * 45 + 22.5))),
    ),
  "foxhole-worn": () =>
    b.filtered(
      "blasted",
      b.disc(CENTRE, 116, "#6d5e4b") +
        b.filtered("blur", b.disc(CENTRE, 84, "#261c13")) +
        b.blot([58, -52], 40, "#6d5e4b") +
        b.blot([-60, 54], 30, "#544738") +
        puddle([-6, 8], 30),
    ) +
    b.scorch([68, -66], 50) +
    b.scorch([-74, 62], 40) +
    b.scorch([-40, -96], 24) +
    b.times(40, () => b.stone(onRing(66, 120), b.between(0.5, 1.5))) +
    b.filtered(
      "lift",
      log(4, b.plank(78, 13, b.CHARRED)) +
        log(1, b.plank(78, 13, b.CHARRED)) +
        b.at([-62, -74], -22, b.splinter(60, 13)) +
        b.at([98, 4], -68, b.splinter(62, 13)) +
        b.at([-8, 100], 166, b.splinter(62, 13)) +
        b.at([20, -92], 58, b.splinter(48, 12)) +
        b.at([22, 14], 130, b.splinter(56, 12)),
    ),
};

export default Object.fromEntries([...b.sized(400, 200, TRENCH), ...b.sized(256, 256, FOXHOLE)]);
