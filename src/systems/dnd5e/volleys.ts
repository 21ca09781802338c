// This file reads the attacks and the Armor Class on 5e's sheets.
import * as v from "valibot";
import { sum } from "../../rules/arithmetic.js";
import { POINTS_PER_D20_STEP } from "../../rules/dice/d20.js";
import type { TargetDefence } from "../../rules/fighting/attack.js";
import type { Length, SheetAttack, VolleyAdapter } from "../adapter-damage.js";
import { fillInFormula } from "../d20-sheets.js";
import { callMethod, readList, readNumber, readPath } from "../untyped.js";
import { computeAcWithoutCover, RANGED_ACTION_TYPES } from "./attack.js";
import { listGradesIgnoredByAttack } from "./cover-exceptions.js";
import { GRADES_WITH_COVER } from "./grades.js";
import { listActivityDamage, listWeaponActivities, toMetres } from "./item-weapon.js";

const AttackData = v.object({ parts: v.array(v.union([v.string(), v.number()])), data: v.unknown() });

/** The parts of an attack's bonus can have dice in them, as Bless does. Those are rolled, and the others summed. */
function readToHit(activity: unknown, attackMode: string | undefined): Pick<SheetAttack, "toHit" | "toHitFormula"> {
  const { parts, data } = v.parse(AttackData, callMethod(activity, "getAttackData", { attackMode }));
  const terms = parts.map((part) => fillInFormula(String(part), data));
  const isWhole = (term: string): boolean => Number.isInteger(Number(term));
  return {
    toHit: sum(terms.filter(isWhole).map(Number)),
    toHitFormula: terms.filter((term) => !isWhole(term)).join(" + ") || undefined,
  };
}

function readRanges(item: Item, activity: unknown, isMelee: boolean): Pick<SheetAttack, "reach" | "normalRange"> {
  const range = readPath(activity, "range.override") ? readPath(activity, "range") : readPath(item, "system.range");
  function readLength(field: string): Length | undefined {
    const length = readNumber(range, field);
    return length > 0 ? { metres: toMetres(length, readPath(range, "units")) } : undefined;
  }
  if (isMelee) return { reach: readLength("reach") };
  return { reach: readLength("long") ?? readLength("value"), normalRange: readLength("value") };
}

function readAttack(actor: Actor, item: Item, activity: unknown, attackMode?: string): SheetAttack {
  const actionType = callMethod(activity, "getActionType", attackMode);
  const isMelee = !RANGED_ACTION_TYPES.includes(actionType);
  return {
    name: item.name,
    ...readToHit(activity, attackMode),
    parts: listActivityDamage(activity, attackMode),
    isMelee,
    ...readRanges(item, activity, isMelee),
    criticalFrom: readNumber(activity, "criticalThreshold") || undefined,
    ignoresCover: listGradesIgnoredByAttack(actor, actionType).length === GRADES_WITH_COVER.length,
  };
}

/** Weapons that can be thrown come last, so that an archer with a dagger shoots the bow. */
function listAttacks(actor: Actor): SheetAttack[] {
  const weapons = listWeaponActivities(actor);
  const throwable = weapons.filter(({ item }) => readList(item, "system.properties").includes("thr"));
  return [
    ...weapons.map(({ item, activity }) => readAttack(actor, item, activity)),
    ...throwable.map(({ item, activity }) => readAttack(actor, item, activity, "thrown")),
  ];
}

function readArmorClass(actor: Actor): TargetDefence | null | undefined {
  const withOwnCover = readPath(actor, "system.attributes.ac.value");
  if (actor.statuses.has("coverTotal")) return null;
  if (typeof withOwnCover !== "number") return undefined;
  const value = computeAcWithoutCover(actor);
  return { value, ownCover: Math.max(0, withOwnCover - value) * POINTS_PER_D20_STEP };
}

export const dnd5eVolleys: VolleyAdapter = { rule: "dnd5e", attacksOf: listAttacks, defenceOf: readArmorClass };
