export const COUNTINGS = ["only-war", "dark-heresy", "rogue-trader"] as const;
/** A way to count Degrees of Success (DoS) on d100. */
export type Counting = (typeof COUNTINGS)[number];

export interface Range {
  min: number;
  max: number;
}

/**
 * One kind of dice. `Rolled` is its check. A `total` is what the character's sheet says, and a `modifier` is always in
 * d100 points, whatever the dice.
 */
export interface DiceModel<Rolled> {
  /** The whole numbers of a check besides its `bonus`, each with its range if the dice give it one. */
  figures: Record<string, Range | null>;
  /** The figure that the dice decide. */
  die: string;
  /** The figure that it is compared with, if the check holds one. */
  goal: string | null;
  /** The totals that a sheet can give, and those that can be typed. */
  sheetTotals: Range;
  typedTotals: Range;
  /** An ordinary soldier's total. */
  usualTotal: number;
  /** How many d100 points make one step of a modifier in these dice, and how many steps can be typed either way. */
  pointsPerStep: number;
  mostSteps: number;
  /** About how much one step adds, in points of the total. */
  worthOfStep: number;
  /** A re-roll throws the die again and keeps the rest of the check. */
  rerollsDieOnly: boolean;
  /** A contest compares what was rolled, so that DoS play no part in it. */
  contestsByTotal: boolean;

  /** What to roll, as a Foundry formula. */
  formula(total: number, modifier: number): string;
  /** The check that is made when the formula comes to `rolled`. */
  checkFrom(rolled: number, total: number, modifier: number): Rolled;
  /** Everything that the formula can come to. */
  outcomes(total: number, modifier: number): { rolled: number; chance: number }[];
  succeeds(check: Rolled): boolean;
  /** Of a success, before its bonus. */
  degrees(check: Rolled, counting: Counting): number;
}
