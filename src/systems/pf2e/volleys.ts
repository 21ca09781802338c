// This file reads the Strikes and the Armor Class on Pathfinder's sheets.
import * as v from "valibot";
import { METRES_PER_FOOT } from "../../rules/arithmetic.js";
import { POINTS_PER_D20_STEP } from "../../rules/dice/d20.js";
import type { TargetDefence } from "../../rules/fighting/attack.js";
import type { Length, SheetAttack, VolleyAdapter } from "../adapter-damage.js";
import { callMethod, Integer, readList, readNumber, readPath } from "../untyped.js";
import { toPf2eSheetWeapon } from "./item-weapon.js";
import { findBestCircumstanceBonus } from "./modifiers.js";

const toLength = (feet: number): Length | undefined => (feet > 0 ? { metres: feet * METRES_PER_FOOT } : undefined);

function readStrike(actor: Actor, strike: unknown): SheetAttack {
  const item = readPath(strike, "item") as Item;
  const isMelee = !readPath(item, "range");
  return {
    ...toPf2eSheetWeapon(actor, item),
    toHit: v.parse(Integer, readPath(strike, "totalModifier")),
    isMelee,
    reach: toLength(readNumber(item, isMelee ? "reach" : "range.max")),
    normalRange: toLength(readNumber(item, "range.increment")),
  };
}

/** An action that is not a Strike is area fire. A Strike is not ready while its weapon is stowed. */
const listStrikes = (actor: Actor): SheetAttack[] =>
  readList(actor, "system.actions")
    .filter((action) => readPath(action, "type") === "strike" && readPath(action, "ready") !== false)
    .map((strike) => readStrike(actor, strike));

/** Cover is a circumstance bonus, so it does not add to one that the target has already. */
function readArmorClass(actor: Actor): TargetDefence | undefined {
  const dc = readPath(callMethod(actor, "getStatistic", "armor"), "dc");
  if (!dc) return undefined;
  const bonus = findBestCircumstanceBonus(readList(dc, "modifiers"));
  return { value: v.parse(Integer, readPath(dc, "value")) - bonus, ownCover: bonus * POINTS_PER_D20_STEP };
}

export const pf2eVolleys: VolleyAdapter = { rule: "pf2e", attacksOf: listStrikes, defenceOf: readArmorClass };
