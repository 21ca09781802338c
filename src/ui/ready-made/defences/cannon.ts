// The cannon fires once its batteries have been held for long enough. It is a Fortify on hexes, written for Lancer.
import { type KeyIn, t } from "../../../foundry/i18n.js";
import type { Ring } from "../../../geometry/plane.js";
import type { Plan } from "../../../rules/works/plan.js";
import type { WrittenDefence } from "../../../storage/defences/defence.js";
import { at, blockAround, lineThrough, onePer, outlineOf, type ReadyMade, shareHours } from "../ready-made.js";

const SQUAD_HOURS = 56;

/** Returns the position of a hex. Every other row of hexes lies half a space to the right. */
const hex = (column: number, row: number): [number, number] => [column + (row % 2) / 2, (row * Math.sqrt(3)) / 2];

/** Returns a rectangle that contains the centres of the hexes from one corner hex to the opposite one. */
function areaOf([left, top]: [number, number], [right, bottom]: [number, number]): Ring[] {
  const [[, upper], [, lower]] = [hex(0, top), hex(0, bottom)];
  return outlineOf([left + 0.25, upper], [right + 0.25, lower]);
}

function listWorks(): WrittenDefence["works"] {
  const name = (work: KeyIn<"ReadyMade.cannon.work">): string => t(`ReadyMade.cannon.work.${work}`);
  const wall: Plan = { blueprint: "sandbag-wall", length: 5 };
  const traps: Plan = { blueprint: "tank-traps", length: 4 };
  return [
    { name: name("northWall"), plan: wall, shape: lineThrough(hex(10, 0), hex(11, 2), hex(10, 4)) },
    { name: name("eastWall"), plan: wall, shape: lineThrough(hex(13, 4), hex(14, 6), hex(13, 8)) },
    { name: name("southWall"), plan: wall, shape: lineThrough(hex(10, 8), hex(11, 10), hex(10, 12)) },
    {
      name: name("pit"),
      plan: { blueprint: "vehicle-pit", addons: { "half-time": true } },
      shape: blockAround(8.25, hex(0, 6)[1]),
    },
    { name: name("northTraps"), plan: traps, shape: lineThrough(hex(14, 0), hex(15, 3)) },
    { name: name("southTraps"), plan: traps, shape: lineThrough(hex(14, 12), hex(15, 9)) },
    { name: name("mines"), plan: { blueprint: "minefield" }, shape: blockAround(17.25, hex(0, 6)[1]) },
  ];
}

function build(pcs: number): ReturnType<ReadyMade["build"]> {
  const [striker, saboteur] = [{ name: t("ReadyMade.cannon.striker") }, { name: t("ReadyMade.cannon.saboteur") }];
  const [ridge, causeway, flats] = [
    t("ReadyMade.cannon.ridge"),
    t("ReadyMade.cannon.causeway"),
    t("ReadyMade.cannon.flats"),
  ];
  const batteries = { north: hex(9, 2), east: hex(12, 6), south: hex(9, 10), reserve: hex(5, 9) };
  // A large squad needs more points, which a fourth battery gives it the means to score.
  const held = (["north", "east", "south", "reserve"] as const).slice(0, pcs > 4 ? 4 : 3);
  // Three batteries can win in as many rounds as there are PCs, so a small squad meets its waves sooner.
  const byLastRound = (round: number): number => Math.min(round, pcs);
  return {
    name: t("ReadyMade.cannon.name"),
    map: { grid: "hex-rows", columns: 22, rows: 14 },
    works: listWorks(),
    objectives: held.map((place) => ({
      name: t(`ReadyMade.cannon.battery.${place}`),
      art: "reactor",
      at: at(...batteries[place]),
    })),
    zones: [
      { name: ridge, role: "ingress", rings: areaOf([19, 0], [21, 2]) },
      { name: causeway, role: "ingress", rings: areaOf([20, 4], [21, 8]) },
      { name: flats, role: "ingress", rings: areaOf([19, 10], [21, 12]) },
    ],
    sitrep: { mode: "fortify", duration: "long", stakes: t("ReadyMade.cannon.stakes") },
    waves: [
      {
        name: t("ReadyMade.cannon.wave.vanguard"),
        round: 1,
        zone: causeway,
        actors: [
          { actor: striker, count: onePer(2, pcs) },
          { actor: saboteur, count: onePer(3, pcs) },
        ],
      },
      {
        name: t("ReadyMade.cannon.wave.climbers"),
        round: byLastRound(2),
        zone: ridge,
        actors: [{ actor: saboteur, count: onePer(2, pcs) }],
      },
      {
        name: t("ReadyMade.cannon.wave.reserves"),
        round: byLastRound(3),
        every: 2,
        zone: flats,
        actors: [{ actor: striker, count: onePer(2, pcs) }],
      },
    ],
    hours: shareHours(SQUAD_HOURS, pcs, 2),
    stores: { sandbags: 10, grenades: 4 },
  };
}

export const CANNON: ReadyMade = { id: "cannon", walls: [], squadAt: at(...hex(5, 5)), build };
