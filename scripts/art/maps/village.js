// This map goes with src/ui/ready-made/defences/village.ts, which has the walls of its buildings.
import * as s from "./scenery.js";

const HUT = { floor: "#957750", wall: "#c9b78c" };

const RIVER = "M70 -50C110 300 60 700 90 1050S300 1360 700 1355S1500 1340 1750 1400S2100 1470 2200 1500";

const draw = () =>
  s.map(
    "#5d7d41",
    ["#527238", "#6d8b4a", "#648040"],
    [
      s.field([19, 9.6, 4.6, 3], "#8f8a45", "#c2ae55"),
      s.dirtRoad("M2450 740C2100 760 1800 690 1450 700S950 720 700 740", 130),
      s.dirtRoad(
        "M700 740C560 700 470 680 450 600M700 750C660 820 640 850 600 850M800 730C840 690 850 640 850 600M800 750C840 830 850 930 850 1000M700 740C500 720 300 700 120 700",
        56,
      ),
      s.area([6.2, 6.3, 2.9, 2.4], "#a08a5e", 'rx="120"'),
      s.ribbon(
        RIVER,
        ["#8f8a62", 225],
        ["#3c6f86", 185],
        ["#32607a", 100],
        ["#8fbdd0", 4, 'stroke-dasharray="40 110" opacity=".6"'],
      ),
      ...[
        [0.3, 7.1],
        [0.8, 6.9],
        [1.3, 7.1],
      ].map((place) => s.rock(place, 19)),
      s.building(
        [3, 4, 3, 2],
        { "south 1": "door", "east 0": "window" },
        HUT,
        s.bed([3.65, 4.45]) + s.barrel([5.6, 5.6]),
      ),
      s.building(
        [3, 8, 3, 3],
        { "east 0": "door", "north 1": "window" },
        HUT,
        s.table([4.5, 9.6]) + s.bed([3.65, 10.55]) + s.barrel([5.6, 10.6]),
      ),
      s.building([7, 10, 3, 2], { "north 1": "door" }, HUT, s.hay([9.3, 11.4]) + s.barrel([7.4, 11.5])),
      s.building([7, 4, 3, 2], { "south 1": "door" }, HUT, s.bed([9.35, 4.45], 180) + s.table([7.7, 4.5])),
      s.well([9.6, 8.6]),
      s.hay([12.6, 11.7]),
      ...s
        .scatter(24, [19.2, -0.2, 4.8, 3.4])
        .map((place) => s.tree(place, undefined, ["#223f28", "#2f5533", "#427045"])),
      ...[
        [3.2, 0.5],
        [5.6, 0.3],
        [8.3, 0.6],
        [10.6, 0.2],
        [2.6, 11.7],
        [23.3, 4.2],
      ].map((place) => s.tree(place)),
    ].join(""),
  );

export default { "map-village": draw };
