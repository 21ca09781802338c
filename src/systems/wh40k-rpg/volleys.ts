// This file reads the standard attacks on the system's sheets.
import type { SheetAttack, SheetWeapon, VolleyAdapter } from "../adapter-damage.js";
import { buildD100Ranges, readAttackSkill } from "../d100-sheets.js";
import { readList, readNumber, readPath, readText } from "../untyped.js";
import { listSimpleWeapons, listWh40kWeaponItems, readSimpleWeapon, toWh40kSheetWeapon } from "./item-weapon.js";
import { readFatigueModifier } from "./skills.js";

interface WeaponUse {
  isMelee: boolean;
  metres: number;
  bonus: number;
  qualities: string;
}

/** A weapon with a blast or a spray is not aimed at one target. */
function listAttacks(
  actor: Actor,
  weapon: SheetWeapon,
  { isMelee, metres, bonus, qualities }: WeaponUse,
): SheetAttack[] {
  const toHit = readAttackSkill(actor, isMelee);
  if (!toHit || /blast|spray/i.test(qualities)) return [];
  return [{ ...weapon, toHit, modifier: bonus + readFatigueModifier(actor), ...buildD100Ranges(isMelee, metres) }];
}

const listItemAttacks = (actor: Actor, item: Item): SheetAttack[] =>
  listAttacks(actor, toWh40kSheetWeapon(actor, item), {
    isMelee: !!readPath(item, "system.isMeleeWeapon"),
    metres: readNumber(item, "system.effectiveRange.value"),
    bonus: readNumber(item, "system.effectiveToHit"),
    qualities: readList(item, "system.effectiveSpecial").join(),
  });

/** A simple weapon's range is text, such as "100m" or "Melee". */
const listSimpleAttacks = (actor: Actor, weapon: unknown): SheetAttack[] =>
  listAttacks(actor, readSimpleWeapon(weapon), {
    isMelee: readPath(weapon, "class") === "melee",
    metres: parseInt(readText(weapon, "range") ?? "", 10),
    bonus: 0,
    qualities: readText(weapon, "special") ?? "",
  });

export const wh40kVolleys: VolleyAdapter = {
  rule: "d100",
  attacksOf: (actor) => [
    ...listWh40kWeaponItems(actor).flatMap((item) => listItemAttacks(actor, item)),
    ...listSimpleWeapons(actor).flatMap((weapon) => listSimpleAttacks(actor, weapon)),
  ],
};
