import { clamp, sum } from "../arithmetic.js";

export const MODIFIER_LIMIT = 60;

export const sumModifiers = (modifiers: readonly number[]): number =>
  clamp(sum(modifiers), -MODIFIER_LIMIT, MODIFIER_LIMIT);

/** Converts a d100 modifier to whole steps, and drops any remainder. Adding 0 turns −0 into 0. */
export const toWholeSteps = (modifier: number, pointsPerStep: number): number =>
  Math.trunc(modifier / pointsPerStep) + 0;

/** Returns a term to append to a formula, such as " + 2" or " - 1d6". Returns an empty string for a count of 0. */
export function formatFormulaTerm(count: number, dice = ""): string {
  if (count === 0) return "";
  return ` ${count < 0 ? "-" : "+"} ${Math.abs(count)}${dice}`;
}
