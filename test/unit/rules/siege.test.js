import { expect, test } from "vitest";
import { BLUEPRINT_IDS, BLUEPRINTS, protection, quote, SKILLS } from "../../../src/rules/index.js";
import { ACTION_SKILLS, harmsWorks, isChargeDue, TESTED_ACTIONS } from "../../../src/rules/siege/actions.js";
import {
  computeHpLost,
  computeHpMended,
  findSectionStrength,
  findSpoolStrength,
} from "../../../src/rules/siege/strength.js";
import { hasRoof, isWireBelt, makesWallsAtFirst } from "../../../src/rules/works/blueprint.js";
import { isMaterialName, listMaterialsIn, sortMaterials } from "../../../src/rules/works/materials.js";
import { toLowerCaseName } from "../../../src/rules/text.js";

test.each([
  ["palisade", 6, 4, { timber: 5 }, 12],
  ["gate", 4, 4, { timber: 3 }, 12],
  ["stone-wall", 20, 16, { stone: 10 }, 16],
  ["watchtower", 6, 6, { timber: 4 }, 8],
  ["stakes", 3, 2, { timber: 2 }, 0],
  ["pit-trap", 2, 2, {}, 0],
])("a %s costs %i DoS, %i hours and %j, and gives cover %i", (blueprint, dos, hours, uses, cover) => {
  const { capacity, ...cost } = quote({ blueprint });
  expect(cost).toEqual({ dos, hours, materials: { sandbags: 0, wire: 0, grenades: 0, ...uses } });
  const isTower = blueprint === "watchtower";
  expect([capacity, protection({ blueprint })]).toMatchObject([
    Number(isTower),
    { cover, awareness: isTower ? 20 : 0 },
  ]);
});

test("a longer palisade uses its share of timber", () => {
  expect(quote({ blueprint: "palisade", length: 12 }).materials.timber).toBe(12);
});

test.each([
  [10, 0, 6],
  [4, 0, 0],
  [3, 0, 0],
  [10, 3, 9],
  [10, 9, 10],
])("%i damage with penetration %i takes %i HP through armour 4", (damage, penetration, lost) => {
  expect(computeHpLost({ damage, penetration }, { armour: 4 })).toBe(lost);
});

test("a success mends 5 HP for each DoS, and never none", () => {
  expect([0, 1, 3].map(computeHpMended)).toEqual([5, 5, 15]);
});

test.each([
  ["palisade", { maxHp: 10, armour: 2 }],
  ["house", { maxHp: 20, armour: 2 }],
  ["bunker", { maxHp: 40, armour: 8 }],
  ["stakes", { maxHp: 5, armour: 0 }],
  ["tank-traps", { maxHp: 20, armour: 4 }],
  ["minefield", undefined],
  ["trench", undefined],
])("a copy of a %s without figures of its own has those of its form", (id, strength) => {
  expect(findSectionStrength({ ...BLUEPRINTS[id], hp: undefined, armour: undefined })).toEqual(strength);
});

test("a blueprint with 0 HP cannot be broken, and one with HP alone has no armour", () => {
  const wall = { ...BLUEPRINTS.palisade, armour: undefined };
  expect([0, 7].map((hp) => findSectionStrength({ ...wall, hp }))).toEqual([undefined, { maxHp: 7, armour: 0 }]);
});

test.each([
  [3, 9, false],
  [4, 1, false],
  [4, 2, true],
  [5, 0, true],
  [2, 5, false],
])("a charge set in turn 2 of round 3 is due in round %i, turn %i: %s", (round, turn, isDue) => {
  expect(isChargeDue({ round: 3, turn: 2 }, { round, turn })).toBe(isDue);
});

test("damage that harms only the living or a reactor does nothing to a work", () => {
  const harmless = ["poison", "psychic", "mental", "bleed", "spirit", "vitality", "void", "heat"];
  expect([...harmless, "fire", undefined].filter(harmsWorks)).toEqual(["fire", undefined]);
});

test("every action but mending has skills of its own", () => {
  expect([...Object.keys(ACTION_SKILLS), "mend"]).toEqual(TESTED_ACTIONS);
  for (const skills of Object.values(ACTION_SKILLS)) {
    expect(skills).not.toEqual([]);
    expect(SKILLS).toEqual(expect.arrayContaining(skills));
  }
});

test("a spool of wire has 5 HP and no armour", () => expect(findSpoolStrength()).toEqual({ maxHp: 5, armour: 0 }));

test("a blueprint with armour alone keeps it, and has the HP of its form", () => {
  expect(findSectionStrength({ ...BLUEPRINTS.palisade, hp: undefined, armour: 7 })).toEqual({ maxHp: 10, armour: 7 });
});

test.each([
  ["have a roof", hasRoof, ["house", "bunker"]],
  ["can be cut", isWireBelt, ["wire-belt"]],
  ["make Foundry walls", makesWallsAtFirst, ["bunker", "palisade", "gate", "stone-wall"]],
  ["block sight", ({ blocks }) => blocks === "sight", ["stone-wall"]],
  ["slow a token", ({ slows }) => slows, ["wire-belt", "stakes"]],
  ["spare their own side", ({ mines }) => mines?.sparesOwnSide, ["minefield", "pit-trap"]],
  ["are pits", ({ mines }) => mines?.pit, ["pit-trap"]],
  ["allow one shift each", ({ repeatable }) => !repeatable, ["trench", "house"]],
  ["have no Half time", ({ addons }) => !addons["half-time"], []],
  [
    "are harder without tools",
    ({ bareHands }) => bareHands < 0,
    ["foxhole", "sandbag-wall", "minefield", "stakes", "pit-trap"],
  ],
])("only some of the shipped works %s", (_, matches, ids) => {
  expect(BLUEPRINT_IDS.filter((id) => matches(BLUEPRINTS[id]))).toEqual(ids);
});

test("a gate makes walls even if it blocks nothing, and a wall drawn as coils cannot be cut", () => {
  expect(makesWallsAtFirst({ ...BLUEPRINTS.gate, blocks: undefined })).toBe(true);
  expect(isWireBelt({ ...BLUEPRINTS.palisade, art: "coils" })).toBe(false);
});

test("a material has one spelling however it is typed", () => {
  const names = [" Sandsa\u0308cke  GROSS", "sandsäcke\u00a0gross"].map(toLowerCaseName);
  expect(names).toEqual(["sands\u00e4cke gross", "sands\u00e4cke gross"]);
});

test("a material's name has up to 30 characters, and can be a key in a flag", () => {
  const allowed = ["a", "9 mm rounds", "x".repeat(30)];
  expect([...allowed, "x".repeat(31), "", "a.b", "-a", "constructor", "prototype"].filter(isMaterialName)).toEqual(
    allowed,
  );
});

test("a material with a count of 0 is not listed", () => {
  expect(listMaterialsIn({ rope: 0, iron: 1 }, { stone: 0, timber: 2, grenades: 1, sandbags: 1 })).toEqual([
    "sandbags",
    "grenades",
    "timber",
    "iron",
  ]);
});

test("the shipped materials come first in their usual order", () => {
  expect(sortMaterials(["rope", "stone", "iron", "wire", "rope"])).toEqual(["wire", "stone", "iron", "rope"]);
});
