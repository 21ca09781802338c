// An attack is what one attacker in a volley does: a weapon, with that attacker's figures for it.
import type { Dice } from "../dice/models.js";

export interface DamagePart {
  formula: string;
  type?: string;
}

/** These figures of an attack do not depend on the scene. */
export interface AttackFigures {
  name: string;
  /** This is the number to stay under on a d100, or the bonus to a d20. */
  toHit: number;
  /** This formula is added to a d20, for a bonus that has dice in it. */
  toHitFormula?: string;
  /** The modifier is in d100 points, whichever dice are used. In Lancer each 10 points are one Accuracy. */
  modifier?: number;
  parts: DamagePart[];
  penetration?: number;
  isMelee: boolean;
  /** A die that shows this much is a critical hit in dnd5e, as a total of this much is in Lancer. */
  criticalFrom?: number;
  ignoresCover?: boolean;
  /** A smart weapon is rolled against E-Defense, and a reliable one does this much damage even if it misses. */
  isSmart?: boolean;
  reliable?: number;
}

export interface Attack extends AttackFigures {
  /** The attack reaches this many spaces, which may be Infinity. */
  reach: number;
  /** The game's modifiers for range are measured by this many spaces. Without it, range modifies nothing. */
  normalRange?: number;
}

/** The GM types these figures for attackers whose sheets have none. `range` is in spaces. */
export interface TypedAttack {
  name: string;
  toHit: number;
  damage: string;
  type?: string;
  penetration: number;
  range?: number;
  melee?: boolean;
}

/** Ruling: a typed weapon with a range of one space is a melee weapon, unless it is said not to be. */
export function toAttack({ name, toHit, damage, type, penetration, range, melee = range === 1 }: TypedAttack): Attack {
  const reach = range ?? (melee ? 1 : Infinity);
  return { name, toHit, parts: [{ formula: damage, type }], penetration, isMelee: melee, reach };
}

export interface TargetDefence {
  /** A d20 has to reach this number, which leaves out any cover. */
  value: number;
  /** The target has this much cover apart from works, in d100 points. Only the better of the two counts. */
  ownCover: number;
}

/** The terms are the inputs of one attack roll. `cover` and `modifier` are in d100 points. */
export interface AttackTerms {
  attack: Attack;
  /** The target is this many spaces away, which is at least 1. */
  spaces: number;
  defence: TargetDefence;
  /** The target's works make the attack harder by this much. */
  cover: number;
  /** The GM has given this modifier to the whole volley. */
  modifier: number;
}

/** `dice` holds what each die of the formula showed, in order, including the dice that were not kept. */
export interface ThrownDice {
  formula: string;
  total: number;
  dice: number[];
}

export const ATTACK_OUTCOMES = ["miss", "hit", "critical"] as const;
export type AttackOutcome = (typeof ATTACK_OUTCOMES)[number];

/** A target avoids a hit with one of these skills. Parry works only in melee. */
export const DODGE_SKILLS = ["dodge", "parry"] as const;
export type DodgeSkill = (typeof DODGE_SKILLS)[number];

/** The page of a volley starts with these figures for a typed weapon. They are those of an ordinary rifle or bow. */
export const USUAL_ATTACKS: Record<Dice, Pick<TypedAttack, "damage" | "type">> = {
  d100: { damage: "1d10+3", type: "impact" },
  lancer: { damage: "1d6", type: "kinetic" },
  d20: { damage: "1d6+2", type: "piercing" },
};
