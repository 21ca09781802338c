export const COUNTINGS = ["only-war", "dark-heresy", "rogue-trader"] as const;
/** A way to count Degrees of Success (DoS) on d100. */
export type Counting = (typeof COUNTINGS)[number];

export interface Range {
  min: number;
  max: number;
}

/** Both together cancel. */
export interface Edge {
  advantage?: boolean;
  disadvantage?: boolean;
}

/** What a test is made with. Dice that have no DC or no advantage pass over them. */
export interface Terms extends Edge {
  /** What the character's sheet says. */
  total: number;
  /** In d100 points, whatever the dice. */
  modifier: number;
  dc?: number;
}

/** One kind of dice. `Rolled` is its check. */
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
  /** They are rolled against a DC that the GM sets. */
  hasDc: boolean;
  hasAdvantage: boolean;

  /** What to roll, as a Foundry formula. */
  formula(terms: Terms): string;
  /** The check that is made when the formula comes to `rolled`. */
  checkFrom(rolled: number, terms: Terms): Rolled;
  /** Everything that the formula can come to. */
  outcomes(terms: Terms): { rolled: number; chance: number }[];
  succeeds(check: Rolled): boolean;
  /** Of a success, before its bonus. */
  degrees(check: Rolled, counting: Counting): number;
}
