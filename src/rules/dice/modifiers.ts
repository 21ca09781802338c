import { clamp, sum } from "../arithmetic.js";

export const MODIFIER_LIMIT = 60;

export const sumModifiers = (modifiers: readonly number[]): number =>
  clamp(sum(modifiers), -MODIFIER_LIMIT, MODIFIER_LIMIT);

/** Only whole steps count. Adding 0 turns −0 into 0. */
export const wholeSteps = (modifier: number, pointsPerStep: number): number => Math.trunc(modifier / pointsPerStep) + 0;

/** Such as " + 2" or " - 1d6", to go on the end of a formula. Empty for 0. */
export function formulaTerm(count: number, dice = ""): string {
  if (count === 0) return "";
  return ` ${count < 0 ? "-" : "+"} ${Math.abs(count)}${dice}`;
}
