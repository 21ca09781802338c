// This file reads the attacks and defences on Lancer's sheets.
import { POINTS_PER_ACCURACY } from "../../rules/dice/lancer.js";
import type { AttackFigures, TargetDefence } from "../../rules/fighting/attack.js";
import type { SheetAttack, VolleyAdapter } from "../adapter-damage.js";
import { callMethod, isOfType, readNumber } from "../untyped.js";
import { getImpairedModifier } from "./checks.js";
import { findLancerTag, listLancerWeaponItems, readLancerProfile, toLancerSheetWeapon } from "./item-weapon.js";
import { COVER_DIFFICULTY } from "./wording.js";

const AREA_RANGES = ["Blast", "Burst", "Line", "Cone"];
const CRITICAL_TOTAL = 20;

/** The system takes these values for an Evasion and an E-Defense of 0. */
const USUAL_EVASION = 5;
const USUAL_E_DEFENSE = 8;

/** An NPC's weapon has a bonus and an Accuracy for each tier, and the weapon can override its owner's tier. */
function readBonusAndAccuracy(actor: Actor, item: Item, isMelee: boolean): { toHit: number; accuracy: number } {
  if (!isOfType(actor, "npc")) {
    const rangedBonus = isMelee ? 0 : readNumber(actor, "system.bonuses.flat.ranged_attack");
    return { toHit: readNumber(actor, "system.grit") + rangedBonus, accuracy: 0 };
  }
  const index = (readNumber(item, "system.tier_override") || readNumber(actor, "system.tier") || 1) - 1;
  return {
    toHit: readNumber(item, `system.attack_bonus.${index}`),
    accuracy: readNumber(item, `system.accuracy.${index}`),
  };
}

function readReliableDamage(actor: Actor, item: Item): number {
  const tag = findLancerTag(item, "is_reliable");
  return tag ? parseInt(String(callMethod(tag, "tierVal", readNumber(actor, "system.tier") || 1)), 10) || 0 : 0;
}

/** A weapon without a Range is a melee weapon, and one with an area is not aimed at one target. */
function listAttacks(actor: Actor, item: Item): SheetAttack[] {
  const { range } = readLancerProfile(item);
  if (range.some(({ type }) => AREA_RANGES.includes(type))) return [];

  const readRange = (wanted: string): number => Math.floor(Number(range.find(({ type }) => type === wanted)?.val)) || 0;
  const hasTag = (property: string): boolean => !!findLancerTag(item, property);
  const isMelee = readRange("Range") === 0;
  const { toHit, accuracy } = readBonusAndAccuracy(actor, item, isMelee);
  const netAccuracy = accuracy + Number(hasTag("is_accurate")) - Number(hasTag("is_inaccurate"));
  const attack: SheetAttack = {
    ...toLancerSheetWeapon(item),
    toHit,
    modifier: netAccuracy * POINTS_PER_ACCURACY + getImpairedModifier(actor),
    isMelee,
    reach: { spaces: readRange(isMelee ? "Threat" : "Range") },
    // An NPC's critical hit does no extra damage.
    ...(!isOfType(actor, "npc") && { criticalFrom: CRITICAL_TOTAL }),
    ignoresCover: hasTag("is_seeking"),
    isSmart: hasTag("is_smart"),
    reliable: readReliableDamage(actor, item),
  };
  return [attack];
}

function readDefence(actor: Actor, { isMelee, isSmart, ignoresCover }: AttackFigures): TargetDefence {
  const grade = (["hard", "soft"] as const).find((other) => actor.statuses.has(`cover_${other}`)) ?? "none";
  return {
    value: isSmart
      ? readNumber(actor, "system.edef") || USUAL_E_DEFENSE
      : readNumber(actor, "system.evasion") || USUAL_EVASION,
    ownCover: isMelee || ignoresCover ? 0 : COVER_DIFFICULTY[grade] * POINTS_PER_ACCURACY,
  };
}

export const lancerVolleys: VolleyAdapter = {
  rule: "lancer",
  attacksOf: (actor) => listLancerWeaponItems(actor).flatMap((item) => listAttacks(actor, item)),
  defenceOf: readDefence,
};
