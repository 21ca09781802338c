// A blast's weapon and a volley's have these fields in common.
import { requireFormula } from "../../rules/fighting/formula.js";
import type { Weapon } from "../../rules/fighting/weapon.js";
import { LIMITS, MAX_FIGURE } from "../../rules/limits.js";
import { isCoverArmour, system } from "../../systems/system.js";
import type { Choice } from "../framework/choices.js";
import { parseText, parseWholeOrZero } from "../framework/parse-fields.js";
import { buildDamageTypeChoices } from "./damage-text.js";

type DamageFigures = Pick<Weapon, "name" | "damage" | "type" | "penetration">;

/** Each of these functions parses one field, and returns what it changes in the weapon. */
export const DAMAGE_FIELD_PARSERS: Record<string, (text: string) => Partial<DamageFigures>> = {
  name: (text) => ({ name: parseText(text, LIMITS.name) }),
  damage: (text) => ({ damage: requireFormula(text) }),
  type: (text) => ({ type: text || undefined }),
  penetration: (text) => ({ penetration: parseWholeOrZero(text, 0, MAX_FIGURE) }),
  armourPiercing: (text) => ({ penetration: text ? 1 : 0 }),
};

export interface DamageFieldsView extends Omit<DamageFigures, "type"> {
  types: Choice[];
  /** Penetration is a number where cover is armour, a checkbox where it is all or nothing, and otherwise left out. */
  hasPenetration: boolean;
  hasArmourPiercing: boolean;
}

export const buildDamageFieldsView = ({ name, damage, type, penetration }: DamageFigures): DamageFieldsView => ({
  name,
  damage,
  penetration,
  types: buildDamageTypeChoices(type),
  hasPenetration: isCoverArmour(),
  hasArmourPiercing: !!system.wording().hasArmourPiercing,
});
