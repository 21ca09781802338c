import { expect, test } from "vitest";
import { listDarkHeresyWeapons } from "../../../src/systems/dark-heresy/item-weapon.js";
import { listDnd5eWeapons } from "../../../src/systems/dnd5e/item-weapon.js";
import { listLancerWeapons } from "../../../src/systems/lancer/item-weapon.js";
import { listPf2eWeapons } from "../../../src/systems/pf2e/item-weapon.js";
import { listWh40kWeapons } from "../../../src/systems/wh40k-rpg/item-weapon.js";

/** Lists an actor's weapons as "name: formulas/penetration". */
function describeWeapons(listWeapons, actor) {
  for (const item of actor.items) item.parent = actor;
  return listWeapons(actor).map(
    ({ name, parts, penetration = 0 }) =>
      `${name}: ${parts.map(({ formula }) => formula.replaceAll(" ", ""))}/${penetration}`,
  );
}

test("in dark-heresy a melee weapon gains the Strength Bonus once, and a Force weapon the Psy Rating", () => {
  const weapon = (name, damage, more) => ({
    name,
    type: "weapon",
    system: { damage, penetration: "2", class: "melee", ...more },
  });
  const items = [
    weapon("Axe", "1d10"),
    weapon("Club", "1d10+SB"),
    weapon("Staff", "1d10", { special: "Force" }),
    weapon("Gun", "1d10+3", { class: "basic" }),
    { type: "gear" },
  ];
  const actor = { items, psy: { rating: 3 }, attributeBoni: [{ regex: /SB/gi, value: 4 }] };
  expect(describeWeapons(listDarkHeresyWeapons, actor)).toEqual([
    "Axe: 1d10+4/2",
    "Club: 1d10+4/2",
    "Staff: 1d10+4+3/5",
    "Gun: 1d10+3/2",
  ]);
});

test("in wh40k-rpg an equipped weapon comes first, and an NPC's simple weapons count", () => {
  const weapon = (name, more) => ({
    name,
    type: "weapon",
    system: { damage: { formula: "1d10" }, effectiveDamageFormula: "1d10+1", ...more },
  });
  const system = {
    characteristics: { strength: { bonus: 4 } },
    weapons: { simple: [{ name: "Claws", damage: "1d5+3", pen: 1 }] },
  };
  const items = [weapon("Gun"), weapon("Axe", { isMeleeWeapon: true, state: { equipped: true } })];
  expect(describeWeapons(listWh40kWeapons, { items, system })).toEqual([
    "Axe: 1d10+1+4/0",
    "Gun: 1d10+1/0",
    "Claws: 1d5+3/1",
  ]);
});

test("in pf2e a character adds Strength in melee, and an NPC uses its attacks and not its loot", () => {
  const weapon = (name, isMelee) => ({ name, isMelee, type: "weapon", system: { damage: { dice: 2, die: "d8" } } });
  const items = [
    weapon("Axe", true),
    weapon("Bow", false),
    { name: "Bite", type: "melee", system: { damageRolls: { a: { damage: "1d6+2" } } } },
  ];
  const system = { abilities: { str: { mod: 4 } } };
  expect(describeWeapons(listPf2eWeapons, { type: "character", items, system })).toEqual([
    "Axe: 2d8+4/0",
    "Bow: 2d8/0",
  ]);
  expect(describeWeapons(listPf2eWeapons, { type: "npc", items, system })).toEqual(["Bite: 1d6+2/0"]);
});

test("in Lancer a mech's weapon has its mod, and a destroyed weapon or a trait is left out", () => {
  const damage = [{ type: "Kinetic", val: "1d6" }];
  const item = (name, type, system) => ({ name, type, system, currentProfile: () => ({ damage }) });
  const active_profile = { all_damage: [...damage, { type: "Energy", val: 2 }], all_tags: [{ is_ap: true }] };
  const items = [
    item("Rifle", "mech_weapon", { active_profile }),
    item("Wreck", "mech_weapon", { destroyed: true }),
    item("Trait", "npc_feature", { type: "Trait" }),
    item("Gun", "npc_feature", { type: "Weapon" }),
  ];
  expect(describeWeapons(listLancerWeapons, { items })).toEqual(["Rifle: 1d6,2/1", "Gun: 1d6/0"]);
});

test("in dnd5e a weapon that has no attack is left out", () => {
  const items = [{ name: "Net", type: "weapon", system: { activities: { getByType: () => [] } } }];
  expect(describeWeapons(listDnd5eWeapons, { items })).toEqual([]);
});
