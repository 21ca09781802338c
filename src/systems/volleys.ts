// This file asks the adapter for what a volley needs: the rule to hit, and the attacks and defences on the sheets.
import * as v from "valibot";
import { t } from "../foundry/i18n.js";
import { findActorWithSheet } from "../foundry/tokens.js";
import { ATTACK_RULES, type AttackRule, type AttackRuleId } from "../rules/fighting/attack-rules.js";
import type { AttackFigures, TargetDefence } from "../rules/fighting/attack.js";
import { requireFormula } from "../rules/fighting/formula.js";
import { LIMITS } from "../rules/limits.js";
import { RuleError } from "../rules/rule-error.js";
import { findActiveAdapter, getGameDice } from "./active.js";
import type { SheetAttack } from "./adapter-damage.js";
import type { CoverAndConcealment } from "./cover-grades.js";
import { runGuarded } from "./guard.js";
import { SheetAttacks, SheetDefence } from "./schemas.js";
import { system } from "./system.js";

export const getAttackRuleId = (): AttackRuleId => findActiveAdapter()?.volleys?.rule ?? getGameDice();
export const getAttackRule = (): AttackRule => ATTACK_RULES[getAttackRuleId()];

/** Returns the attack with its formulas as Foundry rolls them, or nothing if it has one that Dig In cannot roll. */
function listIfRollable(attack: SheetAttack): SheetAttack[] {
  const { name, parts, toHitFormula } = attack;
  try {
    const rollable = {
      ...attack,
      name: name.trim().slice(0, LIMITS.name) || t("Volley.unnamed"),
      parts: parts.map((part) => ({ ...part, formula: requireFormula(part.formula) })),
      toHitFormula: toHitFormula && requireFormula(toHitFormula),
    };
    return parts.length > 0 ? [rollable] : [];
  } catch (error) {
    if (error instanceof RuleError) return [];
    throw error;
  }
}

/** Lists the attacks on a token's sheet. The list is empty if the adapter cannot read them. */
export function listSheetAttacks(token: TokenDocument): SheetAttack[] {
  const actor = findActorWithSheet(token.actor);
  const readAttacks = (): SheetAttack[] | undefined =>
    v.parse(v.optional(SheetAttacks), actor ? findActiveAdapter()?.volleys?.attacksOf(actor) : undefined);
  return (runGuarded("volley", readAttacks) ?? []).flatMap(listIfRollable);
}

/** Returns null if the token cannot be attacked, or undefined if it has no sheet that gives its defence. */
export function findSheetDefence(token: TokenDocument, attack: AttackFigures): TargetDefence | null | undefined {
  const actor = findActorWithSheet(token.actor);
  return runGuarded("volley", () =>
    v.parse(SheetDefence, actor ? findActiveAdapter()?.volleys?.defenceOf?.(actor, attack) : undefined),
  );
}

/** Returns how much harder a work's protection makes a ranged attack, in d100 points. */
export const getAttackPenalty = (protection: CoverAndConcealment): number =>
  system.wording().attackPenaltyOf?.(protection) ?? Math.abs(protection.concealment);
