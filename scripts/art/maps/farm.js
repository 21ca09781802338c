// This map goes with src/ui/ready-made/defences/farm.ts, which has the walls of its buildings.
import * as s from "./scenery.js";

const STONE = { floor: "#9a7a4e", wall: "#aaa396" };
const TIMBER = { floor: "#7f6a42", wall: "#7b3f2c" };

const ORCHARD = [20.2, 21.7, 23.2].flatMap((x) => [10.4, 11.9, 13.4].map((y) => [x, y]));

const draw = () =>
  s.map(
    "#66743f",
    ["#5a6a38", "#75804a", "#6f6d40"],
    [
      s.field([14.3, 0.3, 5.6, 5.2], "#77693f", "#574a2a"),
      s.field([14.3, 8.5, 4.7, 5.2], "#8c8a47", "#b3a552"),
      s.dirtRoad("M2450 690C2000 650 1700 720 1300 700S800 720 650 740"),
      s.dirtRoad(
        "M640 760C560 720 540 660 550 600M700 760C720 900 680 1040 600 1050M640 760C480 780 360 800 350 900",
        70,
      ),
      s.area([5.6, 6.4, 3.6, 2.9], "#a08a5e", 'rx="120"'),
      s.building(
        [3, 3, 4, 3],
        { "east 1": "window", "north 2": "window", "south 2": "door", "west 1": "door" },
        STONE,
        s.table([5, 4.4]) + s.bed([3.7, 3.45]) + s.barrel([6.6, 5.6]),
      ),
      s.building(
        [2, 9, 4, 3],
        { "east 1": "door", "north 1": "door" },
        TIMBER,
        s.hay([2.7, 11.3]) + s.hay([3.4, 11.4]) + s.barrel([5.5, 11.5]),
      ),
      s.well([8.4, 4.6]),
      s.hay([7.3, 11.6]),
      s.hay([8.1, 12.2]),
      ...s.scatter(15, [21.2, 0, 2.8, 4]).map((place) => s.tree(place)),
      ...ORCHARD.map((place) => s.tree(place, 42, ["#44662e", "#5a823a", "#79a04c"])),
      ...[
        [0.6, 0.8],
        [1.7, 0.5],
        [0.4, 2.1],
        [8.6, 0.7],
        [0.5, 13.2],
        [10.4, 13.3],
      ].map((place) => s.tree(place)),
    ].join(""),
  );

export default { "map-farm": draw };
