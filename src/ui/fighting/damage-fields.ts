// A blast's weapon and a volley's have these fields in common.
import { requireFormula } from "../../rules/fighting/formula.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { parseText, parseWholeOrZero } from "../framework/parse-fields.js";

type DamageFigures = Pick<Weapon, "name" | "damage" | "type" | "penetration">;

/** Each of these functions parses one field, and returns what it changes in the weapon. */
export const DAMAGE_FIELD_PARSERS: Record<string, (text: string) => Partial<DamageFigures>> = {
  name: (text) => ({ name: parseText(text, LIMITS.name) }),
  damage: (text) => ({ damage: requireFormula(text) }),
  type: (text) => ({ type: text || undefined }),
  penetration: (text) => ({ penetration: parseWholeOrZero(text, 0, MAX_FIGURE) }),
  armourPiercing: (text) => ({ penetration: text ? 1 : 0 }),
};
