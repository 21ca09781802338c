import { expect, test } from "vitest";
import { BLUEPRINTS, protection, quote } from "../../../src/rules/index.js";
import { harmsWorks, isChargeDue } from "../../../src/rules/siege/actions.js";
import { computeHpLost, computeHpMended, findSectionStrength } from "../../../src/rules/siege/strength.js";
import { isMaterialName, sortMaterials, toLowerCaseName } from "../../../src/rules/works/materials.js";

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

test("poison does nothing to a work, and fire does", () => {
  expect(["poison", "heat", "fire", undefined].map(harmsWorks)).toEqual([false, false, true, true]);
});

test("a material has one spelling however it is typed", () => {
  const names = [" Sandsa\u0308cke  GROSS", "sandsäcke\u00a0gross"].map(toLowerCaseName);
  expect([new Set(names).size, isMaterialName(names[0])]).toEqual([1, true]);
});

test("the shipped materials come first in their usual order", () => {
  expect(sortMaterials(["rope", "stone", "iron", "wire", "rope"])).toEqual(["wire", "stone", "iron", "rope"]);
});
