// This file reads the standard attacks on Dark Heresy's sheets.
import type { SheetAttack, VolleyAdapter } from "../adapter-damage.js";
import { buildD100Ranges, readAttackSkill } from "../d100-sheets.js";
import { listItemsOfType, readNumber, readPath } from "../untyped.js";
import { getDarkHeresyStandingModifier } from "./conditions.js";
import { hasWeaponQuality, readDarkHeresyWeapon } from "./item-weapon.js";

const STANDARD_ATTACK_MODIFIER = 10;

/** A weapon with a blast, or with the Spray quality, is not aimed at one target. */
function listAttacks(actor: Actor, item: Item): SheetAttack[] {
  const { parts, penetration, radius } = readDarkHeresyWeapon(item);
  const isMelee = readPath(item, "system.class") === "melee";
  const skill = readAttackSkill(actor, isMelee);
  if (!skill || radius || hasWeaponQuality(item, "spray")) return [];

  const toHit = skill + readNumber(item, "system.attack");
  const modifier = STANDARD_ATTACK_MODIFIER + getDarkHeresyStandingModifier(actor);
  return [
    {
      name: item.name,
      toHit,
      modifier,
      parts,
      penetration,
      ...buildD100Ranges(isMelee, readNumber(item, "system.range")),
    },
  ];
}

export const darkHeresyVolleys: VolleyAdapter = {
  rule: "dark-heresy",
  attacksOf: (actor) => listItemsOfType(actor, ["weapon"]).flatMap((item) => listAttacks(actor, item)),
};
