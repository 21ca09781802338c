// A bunker's entrance is a picture of its own, because it can be on any side. The outside is to the right.
import * as b from "./brushes.js";

/** The steps darken towards the doorway, so that they are seen to lead down. */
const STEPS = ["#3a2c1b", "#5b4226", "#82623a", "#a67c49", "#c59f66"];

const jamb = (side) =>
  b.at([26, side * 35], 0, b.box(58, 11, "#94989a", `rx="2" ${b.STONE_EDGE}`)) +
  b.at([-4, side * 39], 0, b.box(48, 21, "#b9bcba", `rx="3" ${b.STONE_EDGE}`));

const entrance = () =>
  b.filtered("blur", b.at([34, 0], 0, b.box(52, 96, "#7d6440", 'rx="14"'))) +
  b.at([8, 0], 0, b.box(84, 62, "#17130e")) +
  b.times(5, (i) => b.at([i * 17 - 16, 0], 90, b.plank(60, 15, [STEPS[i]]))) +
  b.filtered("lift", jamb(-1) + jamb(1)) +
  b.path("M-28 0-4-20V-8H26V8H-4V20Z", "#f6d365", b.edge("#24180c", 2.5));

export default Object.fromEntries(b.sized(128, 128, { entrance }));
