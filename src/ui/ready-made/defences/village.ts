// The village lies in a bend of the river, and has to close its open sides against raiders. It is written for d20
// games.
import { type KeyIn, t } from "../../../foundry/i18n.js";
import type { Plan } from "../../../rules/works/plan.js";
import type { WrittenDefence } from "../../../storage/defences/defence.js";
import {
  at,
  blockAround,
  lineThrough,
  listBuildingWalls,
  onePer,
  outlineOf,
  type ReadyMade,
  shareHours,
} from "../ready-made.js";

const SQUAD_HOURS = 88;

function listWorks(): WrittenDefence["works"] {
  const name = (work: KeyIn<"ReadyMade.village.work">): string => t(`ReadyMade.village.work.${work}`);
  const palisade = (length: number): Plan => ({ blueprint: "palisade", length });
  return [
    // Most of the north side stands already, so that the squad has the hours to close the village.
    { name: name("old"), plan: palisade(11), finished: true, shape: lineThrough([2, 2], [12, 2]) },
    { name: name("gate"), plan: { blueprint: "gate" }, shape: lineThrough([14, 6], [14, 7]) },
    { name: name("north"), plan: palisade(5), shape: lineThrough([13, 2], [14, 2], [14, 5]) },
    { name: name("south"), plan: palisade(5), shape: lineThrough([14, 8], [14, 12]) },
    {
      name: name("northStakes"),
      plan: { blueprint: "stakes", length: 7 },
      shape: lineThrough([13, 0], [15, 0], [17, 2], [17, 4]),
    },
    { name: name("southStakes"), plan: { blueprint: "stakes" }, shape: lineThrough([17, 8], [17, 12]) },
    { name: name("tower"), plan: { blueprint: "watchtower" }, shape: blockAround(12, 3) },
    {
      name: name("ditch"),
      plan: { blueprint: "trench", addons: { "half-time": true } },
      repeats: true,
      shape: lineThrough([12, 5], [12, 9]),
    },
  ];
}

function build(pcs: number): ReturnType<ReadyMade["build"]> {
  const [raider, brute, chief] = [
    { name: t("ReadyMade.village.raider") },
    { name: t("ReadyMade.village.brute") },
    { name: t("ReadyMade.village.chief") },
  ];
  const [road, forest] = [t("ReadyMade.village.road"), t("ReadyMade.village.forest")];
  const raiders = { actor: raider, count: 1, perPc: true };
  return {
    name: t("ReadyMade.village.name"),
    map: { grid: "square", columns: 24, rows: 14 },
    works: listWorks(),
    objectives: [{ name: t("ReadyMade.village.grain"), art: "crate", at: at(7, 7) }],
    zones: [
      { name: road, role: "ingress", rings: outlineOf([21, 5], [23, 9]), wholeSpaces: true },
      { name: forest, role: "ingress", rings: outlineOf([19, 0], [23, 2]), wholeSpaces: true },
    ],
    sitrep: { mode: "last-stand", rounds: 8, stakes: t("ReadyMade.village.stakes") },
    waves: [
      { name: t("ReadyMade.village.wave.outriders"), round: 1, zone: road, actors: [raiders] },
      {
        name: t("ReadyMade.village.wave.breakers"),
        round: 3,
        zone: forest,
        actors: [raiders, { actor: brute, count: onePer(4, pcs) }],
      },
      {
        name: t("ReadyMade.village.wave.chief"),
        afterLoss: 50,
        round: 3,
        zone: road,
        actors: [raiders, { actor: chief }],
      },
    ],
    hours: shareHours(SQUAD_HOURS, pcs, 2),
    stores: { timber: 18 },
  };
}

export const VILLAGE: ReadyMade = {
  id: "village",
  walls: [
    ...listBuildingWalls([3, 4], [5, 5], { "south 1": "door", "east 0": "window" }),
    ...listBuildingWalls([3, 8], [5, 10], { "east 0": "door", "north 1": "window" }),
    ...listBuildingWalls([7, 10], [9, 11], { "north 1": "door" }),
    ...listBuildingWalls([7, 4], [9, 5], { "south 1": "door" }),
  ],
  squadAt: at(10, 7),
  build,
};
