import { buildD20Formula, listD20Outcomes } from "./d20-die.js";
import type { DiceModel } from "./model.js";
import { formatFormulaTerm, MODIFIER_LIMIT, toWholeSteps } from "./modifiers.js";

export interface D20Check {
  dice: "d20";
  total: number;
  dc: number;
  bonus: number;
}

export const USUAL_DC = 15;

/** Ruling: every 10 points of a d100 modifier are worth 2 on a d20. */
export const POINTS_PER_D20_STEP = 5;

export const toD20Bonus = (modifier: number): number => toWholeSteps(modifier, POINTS_PER_D20_STEP);

/** A d20 test is a d20 plus a bonus against a DC, and may have advantage or disadvantage. */
export const D20: DiceModel<D20Check> = {
  figures: { total: null, dc: null },
  die: "total",
  goal: "dc",
  sheetTotals: { min: -99, max: 99 },
  typedTotals: { min: -20, max: 30 },
  usualTotal: 4,
  pointsPerStep: POINTS_PER_D20_STEP,
  mostSteps: toD20Bonus(MODIFIER_LIMIT),
  worthOfStep: 1,
  rerollsDieOnly: false,
  contestsByTotal: true,
  hasDc: true,
  hasAdvantage: true,

  formula: (terms) =>
    `${buildD20Formula(terms)}${formatFormulaTerm(terms.total)}${formatFormulaTerm(toD20Bonus(terms.modifier))}`,

  checkFrom: (total, { dc = USUAL_DC, bonus = 0 }) => ({ dice: "d20", total, dc, bonus }),

  outcomes: (terms) =>
    listD20Outcomes(terms).map(({ face, chance }) => ({
      rolled: face + terms.total + toD20Bonus(terms.modifier),
      chance,
    })),

  /** As for any ability check, a natural 1 or 20 is no different from another number. */
  succeeds: ({ total, dc }) => total >= dc,

  /** Ruling: meeting the DC scores 1 DoS, and each full 2 points above it scores 1 more. */
  degrees: ({ total, dc }) => 1 + Math.floor((total - dc) / 2),
};
