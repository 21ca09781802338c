import { listOneTo } from "../arithmetic.js";
import type { AdvantageState, DiceModel } from "./model.js";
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

const ONE_DIE = { formula: "1d20", getChance: (): number => 1 / 20 };
const HIGHER_OF_TWO = { formula: "2d20kh1", getChance: (face: number): number => (2 * face - 1) / 400 };
const LOWER_OF_TWO = { formula: "2d20kl1", getChance: (face: number): number => (41 - 2 * face) / 400 };

function chooseD20Roll({ advantage = false, disadvantage = false }: AdvantageState): typeof HIGHER_OF_TWO {
  if (advantage === disadvantage) return ONE_DIE;
  return advantage ? HIGHER_OF_TWO : LOWER_OF_TWO;
}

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
    `${chooseD20Roll(terms).formula}${formatFormulaTerm(terms.total)}${formatFormulaTerm(toD20Bonus(terms.modifier))}`,

  checkFrom: (total, { dc = USUAL_DC }) => ({ dice: "d20", total, dc, bonus: 0 }),

  outcomes: (terms) =>
    listOneTo(20).map((face) => ({
      rolled: face + terms.total + toD20Bonus(terms.modifier),
      chance: chooseD20Roll(terms).getChance(face),
    })),

  /** As for any ability check, a natural 1 or 20 is no different from another number. */
  succeeds: ({ total, dc }) => total >= dc,

  /** Ruling: meeting the DC scores 1 DoS, and each full 2 points above it scores 1 more. */
  degrees: ({ total, dc }) => 1 + Math.floor((total - dc) / 2),
};
