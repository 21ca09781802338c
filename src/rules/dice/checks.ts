// This file computes the result of a check, for any kind of dice.
import type { Counting } from "./model.js";
import { type Check, getDiceModel } from "./models.js";

/** Returns one of the check's numbers, by the name that its dice model lists in `figures`. */
export const getCheckFigure = (check: Check, figure: string): number => Reflect.get(check, figure) as number;

/** Returns the number that was rolled: the d100 roll, or the total for other dice. */
export const getRolledValue = (check: Check): number => getCheckFigure(check, getDiceModel(check.dice).die);

export const replaceRolledValue = (check: Check, rolled: number): Check => ({
  ...check,
  [getDiceModel(check.dice).die]: rolled,
});

export const isSuccess = (check: Check): boolean => getDiceModel(check.dice).succeeds(check);

/** Counts the DoS of a check. A failure has 0, and under `rogue-trader` counting so does a bare success. */
export const countDos = (check: Check, counting: Counting): number =>
  isSuccess(check) ? getDiceModel(check.dice).degrees(check, counting) + check.bonus : 0;

/**
 * Returns whether the actor, who is the one who Interacts, wins a contest. Ruling: a tie goes to the actor. Where DoS
 * are compared, the actor's check must also succeed.
 */
export function winsContest(actor: Check, opponent: Check, counting: Counting): boolean {
  const byTotal = actor.dice === opponent.dice && getDiceModel(actor.dice).contestsByTotal;
  if (byTotal) return getRolledValue(actor) >= getRolledValue(opponent);
  return isSuccess(actor) && countDos(actor, counting) >= countDos(opponent, counting);
}
