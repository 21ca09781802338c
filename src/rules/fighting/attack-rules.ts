// This file holds each game's rule for one standard attack.
import { D100 } from "../dice/d100.js";
import { toD20Bonus } from "../dice/d20.js";
import { toLancerAccuracy } from "../dice/lancer.js";
import { formatFormulaTerm, sumModifiers } from "../dice/modifiers.js";
import type { Hit } from "../works/hits.js";
import type { AttackOutcome, AttackTerms, ThrownDice } from "./attack.js";
import { BEST_DEGREE, DEGREE_OF_SUCCESS, getDegreeByMargin } from "./saves.js";

export interface AttackRule {
  /** A target whose sheet gives no defence has this one. The d100 games have none. */
  usualDefence: number | null;
  buildFormula(terms: AttackTerms): string;
  /** Returns the number that the roll has to reach or, on a d100, stay under. */
  getGoal(terms: AttackTerms): number;
  judge(terms: AttackTerms, thrown: ThrownDice): AttackOutcome;
  /** Without this method, every hit is on the body. */
  getLocation?(thrown: ThrownDice): Hit["location"];
  /** Returns the formula that a critical hit rolls in place of one part of the damage. */
  buildCriticalFormula?(formula: string): string;
  /** A hit does at least this much damage. */
  leastDamage?: number;
  /** If this is true, the target may spend a reaction to avoid one hit. */
  allowsDodge?: boolean;
}

const getBestCover = ({ cover, defence }: AttackTerms): number => Math.max(cover, defence.ownCover);
const getOwnModifier = ({ attack, modifier }: AttackTerms): number => (attack.modifier ?? 0) + modifier;

/** Returns the distance as a multiple of the attack's normal range, or 1 if range modifies nothing. */
const getRangeMultiple = ({ attack, spaces }: AttackTerms): number =>
  attack.normalRange === undefined ? 1 : spaces / attack.normalRange;

/** A weapon in the d100 games reaches this multiple of the range on its sheet. */
export const EXTREME_RANGE_MULTIPLE = 4;

/** Returns the d100 games' modifier for short, normal, long or extreme range. */
function getRangeModifier(multiple: number): number {
  if (multiple <= 0.5) return 10;
  if (multiple <= 2) return 0;
  return multiple <= 3 ? -10 : -30;
}

const getD100Target = (terms: AttackTerms): number =>
  terms.attack.toHit +
  sumModifiers([getOwnModifier(terms), getRangeModifier(getRangeMultiple(terms)), -getBestCover(terms)]);

/** The roll's two digits are swapped, so 34 hits location 43. A roll of 100 reads 00 either way. */
function getLocationByReversedRoll({ total }: ThrownDice): Hit["location"] {
  const reversed = (total % 10) * 10 + (Math.floor(total / 10) % 10) || 100;
  if (reversed <= 10) return "head";
  if (reversed <= 30) return "arms";
  return reversed <= 70 ? "body" : "legs";
}

const buildD100Rule = (hits: (roll: number, target: number) => boolean): AttackRule => ({
  usualDefence: null,
  buildFormula: () => "1d100",
  getGoal: getD100Target,
  judge: (terms, { total }) => (hits(total, getD100Target(terms)) ? "hit" : "miss"),
  getLocation: getLocationByReversedRoll,
  allowsDodge: true,
});

const getNetAccuracy = (terms: AttackTerms): number => toLancerAccuracy(getOwnModifier(terms) - getBestCover(terms));

const LANCER_RULE: AttackRule = {
  usualDefence: 8,
  buildFormula: (terms) =>
    `1d20${formatFormulaTerm(terms.attack.toHit)}${formatFormulaTerm(getNetAccuracy(terms), "d6kh1")}`,
  getGoal: ({ defence }) => defence.value,
  // The total is summed from the dice, so that the same dice can be judged again without the target's cover.
  judge(terms, { dice: [d20 = 0, ...d6s] }) {
    const { toHit, criticalFrom = Infinity } = terms.attack;
    const accuracy = getNetAccuracy(terms);
    const total = d20 + toHit + Math.sign(accuracy) * Math.max(1, ...d6s.slice(0, Math.abs(accuracy)));
    if (total < terms.defence.value) return "miss";
    return total >= criticalFrom ? "critical" : "hit";
  },
  buildCriticalFormula: (formula) =>
    formula.replace(
      /(\d+)d(\d+)(?![a-z\d])/g,
      (_, count: string, faces: string) => `${2 * Number(count)}d${faces}kh${count}`,
    ),
};

const getArmourClass = (terms: AttackTerms): number => terms.defence.value + toD20Bonus(getBestCover(terms));

function buildD20AttackFormula(terms: AttackTerms, die: string, rangePenalty: number): string {
  const { toHit, toHitFormula } = terms.attack;
  const bonus = toHit + toD20Bonus(getOwnModifier(terms)) - rangePenalty;
  return `${die}${formatFormulaTerm(bonus)}${toHitFormula ? ` + ${toHitFormula}` : ""}`;
}

const isAtLongRange = (terms: AttackTerms): boolean => getRangeMultiple(terms) > 1;

const getKeptDie = (terms: AttackTerms, { dice }: ThrownDice): number =>
  Math.min(...dice.slice(0, isAtLongRange(terms) ? 2 : 1));

/** A natural 20 always hits, a natural 1 always misses, and long range gives disadvantage. */
const D20_RULE: AttackRule = {
  usualDefence: 10,
  buildFormula: (terms) => buildD20AttackFormula(terms, isAtLongRange(terms) ? "2d20kl1" : "1d20", 0),
  getGoal: getArmourClass,
  judge(terms, thrown) {
    const natural = getKeptDie(terms, thrown);
    if (natural === 1) return "miss";
    return natural === 20 || thrown.total >= getArmourClass(terms) ? "hit" : "miss";
  },
};

const DND5E_RULE: AttackRule = {
  ...D20_RULE,
  judge: (terms, thrown) =>
    getKeptDie(terms, thrown) >= (terms.attack.criticalFrom ?? 20) ? "critical" : D20_RULE.judge(terms, thrown),
  buildCriticalFormula: (formula) => formula.replace(/\d+(?=d\d)/g, (count) => String(2 * Number(count))),
};

const PF2E_RULE: AttackRule = {
  usualDefence: 10,
  // Each range increment after the first costs 2.
  buildFormula: (terms) => buildD20AttackFormula(terms, "1d20", 2 * (Math.ceil(getRangeMultiple(terms)) - 1)),
  getGoal: getArmourClass,
  judge(terms, { total, dice: [natural] }) {
    const shift = Number(natural === 20) - Number(natural === 1);
    const degree = getDegreeByMargin(total - getArmourClass(terms)) + shift;
    if (degree >= BEST_DEGREE) return "critical";
    return degree === DEGREE_OF_SUCCESS ? "hit" : "miss";
  },
  buildCriticalFormula: (formula) => `2*(${formula})`,
  leastDamage: 1,
};

/** Each kind of dice has a rule of its own name, which is used where the game system's adapter names none. */
export const ATTACK_RULES = {
  d100: buildD100Rule((roll, target) => D100.succeeds({ dice: "d100", roll, target, bonus: 0 })),
  // In this system's code, 1 and 100 are no different from any other roll.
  "dark-heresy": buildD100Rule((roll, target) => roll <= target),
  lancer: LANCER_RULE,
  d20: D20_RULE,
  dnd5e: DND5E_RULE,
  pf2e: PF2E_RULE,
} satisfies Record<string, AttackRule>;

export type AttackRuleId = keyof typeof ATTACK_RULES;
export const ATTACK_RULE_IDS = Object.keys(ATTACK_RULES) as AttackRuleId[];

/** Returns whether the roll missed, and would have hit if the target had no cover from works. */
export const isTurnedByWorks = (rule: AttackRule, terms: AttackTerms, thrown: ThrownDice): boolean =>
  rule.judge(terms, thrown) === "miss" && rule.judge({ ...terms, cover: 0 }, thrown) !== "miss";
