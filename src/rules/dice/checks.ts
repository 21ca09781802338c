// This file computes the result of a check, for any kind of dice.
import type { Counting } from "./model.js";
import { modelOf, type Check } from "./models.js";

/** Returns one of the check's numbers, by the name that its dice model lists in `figures`. */
export const figureOf = (check: Check, figure: string): number => Reflect.get(check, figure) as number;

/** Returns the number that was rolled: the d100 roll, or the total for other dice. */
export const dieOf = (check: Check): number => figureOf(check, modelOf(check.dice).die);

export const withDie = (check: Check, rolled: number): Check => ({ ...check, [modelOf(check.dice).die]: rolled });

export const succeeds = (check: Check): boolean => modelOf(check.dice).succeeds(check);

/** Counts the DoS of a check. A failure has 0, and under `rogue-trader` counting so does a bare success. */
export const checkDos = (check: Check, counting: Counting): number =>
  succeeds(check) ? modelOf(check.dice).degrees(check, counting) + check.bonus : 0;

/**
 * Returns whether the actor, who is the one who Interacts, wins a contest. Ruling: a tie goes to the actor. Where DoS
 * are compared, the actor's check must also succeed.
 */
export function winsContest(actor: Check, opponent: Check, counting: Counting): boolean {
  const byTotal = actor.dice === opponent.dice && modelOf(actor.dice).contestsByTotal;
  if (byTotal) return dieOf(actor) >= dieOf(opponent);
  return succeeds(actor) && checkDos(actor, counting) >= checkDos(opponent, counting);
}
