// What a check comes to, in any kind of dice.
import type { Counting } from "./model.js";
import { modelOf, type Check } from "./models.js";

/** One of the figures that the check's model names. */
export const figureOf = (check: Check, figure: string): number => Reflect.get(check, figure) as number;

/** What the dice came to. */
export const dieOf = (check: Check): number => figureOf(check, modelOf(check.dice).die);

export const withDie = (check: Check, rolled: number): Check => ({ ...check, [modelOf(check.dice).die]: rolled });

export const succeeds = (check: Check): boolean => modelOf(check.dice).succeeds(check);

/** 0 on a failure. Under `rogue-trader` a bare success is 0 too. */
export const checkDos = (check: Check, counting: Counting): number =>
  succeeds(check) ? modelOf(check.dice).degrees(check, counting) + check.bonus : 0;

/** Ruling: a tie goes to the one who Interacts. Where DoS are compared, they must also succeed. */
export function winsContest(actor: Check, opponent: Check, counting: Counting): boolean {
  const byTotal = actor.dice === opponent.dice && modelOf(actor.dice).contestsByTotal;
  if (byTotal) return dieOf(actor) >= dieOf(opponent);
  return succeeds(actor) && checkDos(actor, counting) >= checkDos(opponent, counting);
}
