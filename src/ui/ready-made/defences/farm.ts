// The farm is held until dawn from trenches, against waves of raiders and their mortar. It is written for d100 games.
import { type KeyIn, t } from "../../../foundry/i18n.js";
import type { Plan } from "../../../rules/works/plan.js";
import { findWeapon } from "../../../state/library/weapons.js";
import type { WrittenDefence } from "../../../storage/defences/defence.js";
import type { ActorReference } from "../../../storage/sitrep/wave-entries.js";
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

const SQUAD_HOURS = 176;

const QUICK_TRENCH: Plan = { blueprint: "trench", addons: { "half-time": true } };

function listWorks(): WrittenDefence["works"] {
  const name = (work: KeyIn<"ReadyMade.farm.work">): string => t(`ReadyMade.farm.work.${work}`);
  return [
    {
      name: name("yard"),
      plan: { blueprint: "trench", addons: { "firing-step": true, "grenade-sumps": true } },
      finished: true,
      shape: lineThrough([10, 5], [10, 9]),
    },
    { name: name("north"), plan: QUICK_TRENCH, repeats: true, shape: lineThrough([13, 1], [13, 5]) },
    { name: name("south"), plan: QUICK_TRENCH, repeats: true, shape: lineThrough([13, 8], [13, 12]) },
    {
      name: name("house"),
      plan: { blueprint: "house", building: { cover: 12, capacity: 6 }, addons: { barricades: true } },
      repeats: true,
      shape: { kind: "outline", rings: outlineOf([3, 3], [6, 5]) },
    },
    {
      name: name("northWire"),
      plan: { blueprint: "wire-belt", length: 8 },
      shape: lineThrough([16, 0], [16, 5], [18, 5]),
    },
    {
      name: name("southWire"),
      plan: { blueprint: "wire-belt", length: 8 },
      shape: lineThrough([16, 13], [16, 8], [18, 8]),
    },
    { name: name("mines"), plan: { blueprint: "minefield" }, shape: blockAround(19, 2) },
    { name: name("road"), plan: { blueprint: "sandbag-wall", length: 4 }, shape: lineThrough([12, 5], [12, 8]) },
  ];
}

function build(pcs: number): ReturnType<ReadyMade["build"]> {
  const [raider, gunner] = [{ name: t("ReadyMade.farm.raider") }, { name: t("ReadyMade.farm.gunner") }];
  const [road, wood, orchard] = [t("ReadyMade.farm.road"), t("ReadyMade.farm.wood"), t("ReadyMade.farm.orchard")];
  const raiders = (count: string): { actor: ActorReference; count: string; perPc: true } => ({
    actor: raider,
    count,
    perPc: true,
  });
  const mortar = findWeapon("mortar-shell");
  return {
    name: t("ReadyMade.farm.name"),
    map: { grid: "square", columns: 24, rows: 14 },
    works: listWorks(),
    objectives: [{ name: t("ReadyMade.farm.radio"), art: "relay", at: at(7, 8) }],
    zones: [
      { name: road, role: "ingress", rings: outlineOf([22, 5], [23, 8]), wholeSpaces: true },
      { name: wood, role: "ingress", rings: outlineOf([21, 0], [23, 3]), wholeSpaces: true },
      { name: orchard, role: "ingress", rings: outlineOf([21, 10], [23, 13]), wholeSpaces: true },
    ],
    sitrep: { mode: "last-stand", rounds: 6, stakes: t("ReadyMade.farm.stakes") },
    waves: [
      { name: t("ReadyMade.farm.wave.scouts"), round: 1, zone: road, actors: [raiders("1")] },
      {
        name: t("ReadyMade.farm.wave.flank"),
        round: 2,
        zone: wood,
        actors: [raiders("1"), { actor: gunner, count: onePer(4, pcs) }],
      },
      {
        name: t("ReadyMade.farm.wave.rush"),
        round: 4,
        zone: orchard,
        actors: [raiders("2"), { actor: gunner, count: onePer(3, pcs) }],
      },
    ],
    hours: shareHours(SQUAD_HOURS, pcs, 4),
    stores: { sandbags: 4, wire: 2, grenades: 4 },
    weapons: mortar ? [{ weapon: mortar, everyRound: true }] : [],
  };
}

export const FARM: ReadyMade = {
  id: "farm",
  walls: [
    ...listBuildingWalls([3, 3], [6, 5], {
      "east 1": "window",
      "north 2": "window",
      "south 2": "door",
      "west 1": "door",
    }),
    ...listBuildingWalls([2, 9], [5, 11], { "east 1": "door", "north 1": "door" }),
  ],
  squadAt: at(10, 7),
  build,
};
