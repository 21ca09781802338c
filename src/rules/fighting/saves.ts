// This file decides how much of a blast's damage is left after a save.
import { getRolledValue, isSuccess } from "../dice/checks.js";
import { type Check, type Dice, getDiceModel } from "../dice/models.js";
import type { Save } from "./weapon.js";

/** A game system that grades its saves gives a check a degree, from 0 for a critical failure to 3 for the best. */
export type SaveCheck = Check & { degree?: number };

export const DEGREE_OF_SUCCESS = 2;
export const BEST_DEGREE = 3;

const CRITICAL_MARGIN = 10;

/** Returns the degree of a total that is this far above its DC, before a natural 1 or 20 shifts it. */
export const getDegreeByMargin = (margin: number): number =>
  [margin > -CRITICAL_MARGIN, margin >= 0, margin >= CRITICAL_MARGIN].filter(Boolean).length;

/** A share is the multiple of the damage that is taken. */
export const SHARES = [0, 0.5, 1, 2] as const;
export type Share = (typeof SHARES)[number];

/** Returns whether a save with these dice has to reach a DC. Otherwise it has to stay under a skill's total. */
export const isSaveAgainstDc = (dice: Dice): boolean => getDiceModel(dice).goal !== "target";

export function passesSave(check: SaveCheck, { dc }: Save): boolean {
  if (check.degree !== undefined) return check.degree >= DEGREE_OF_SUCCESS;
  return dc !== undefined && isSaveAgainstDc(check.dice) ? getRolledValue(check) >= dc : isSuccess(check);
}

/** Returns the share of the damage that is taken after a save, in a game system with no rule of its own for that. */
export function getUsualShare(check: SaveCheck, save: Save): Share {
  if (!passesSave(check, save)) return 1;
  return save.negates ? 0 : 0.5;
}
