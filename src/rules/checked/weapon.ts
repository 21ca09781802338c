// This file validates a weapon against the current rules and limits.
import { MODIFIER_LIMIT } from "../dice/modifiers.js";
import { requireFormula } from "../fighting/formula.js";
import type { Weapon } from "../fighting/weapon.js";
import { LIMITS, MAX_FIGURE } from "../limits.js";
import { countCharacters } from "../text.js";
import { RuleError } from "../rule-error.js";
import { requireWhole } from "./input.js";

/** Validates a formula, and adds the field's name to any error. */
function requireFormulaIn(field: string, formula: string): string {
  try {
    return requireFormula(formula);
  } catch (error) {
    throw error instanceof RuleError ? new RuleError(error.code, { ...error.params, field }) : error;
  }
}

/** Returns the weapon with its formulas in the form that Foundry rolls. */
export function requireWeapon(weapon: Weapon): Weapon {
  const { name, type, damage, penetration, radius, scatter, save } = weapon;
  requireWhole("name", countCharacters(name), 1, LIMITS.name);
  requireWhole("type", type?.length ?? 0, 0, LIMITS.name);
  requireWhole("penetration", penetration, 0, MAX_FIGURE);
  requireWhole("radius", radius, 0, LIMITS.radius);
  requireWhole("dc", save?.dc ?? 1, 1, MAX_FIGURE);
  requireWhole("modifier", save?.modifier ?? 0, -MODIFIER_LIMIT, MODIFIER_LIMIT);
  return {
    ...weapon,
    damage: requireFormulaIn("damage", damage),
    ...(scatter && { scatter: requireFormulaIn("scatter", scatter) }),
  };
}
