import { listOf, oneOf, record, signedWhole, sum, whole } from "../input.js";

export const COUNTINGS = ["only-war", "dark-heresy", "rogue-trader"] as const;
export type Counting = (typeof COUNTINGS)[number];

export const DICE = ["d100", "lancer"] as const;

export const MODIFIER_LIMIT = 60;
export const LANCER_TARGET = 10;

/** What was rolled. `bonus` is DoS added to a success, from Fate or an Unnatural characteristic. */
export type Check =
  { dice: "d100"; roll: number; target: number; bonus: number } | { dice: "lancer"; total: number; bonus: number };

const tens = (value: number): number => Math.floor(value / 10);

/** Ruling: 1 always succeeds and 100 always fails. */
const isUnder = (roll: number, target: number): boolean => roll === 1 || (roll <= target && roll < 100);

/** 0 on a failure. Under `rogue-trader` a bare success is 0 too. */
export function degreesOfSuccess(test: { roll: number; target: number; counting: Counting }): number {
  const roll = whole("roll", record("test", test).roll, 1, 100);
  const given = signedWhole("target", test.target);
  const counting = oneOf("counting", test.counting, COUNTINGS);
  if (!isUnder(roll, given)) return 0;
  const target = Math.max(roll, given);
  if (counting === "dark-heresy") return 1 + tens(target) - tens(roll);
  return tens(target - roll) + (counting === "only-war" ? 1 : 0);
}

export function succeeds(check: Check): boolean {
  oneOf("dice", record("check", check).dice, DICE);
  whole("bonus", check.bonus, 0);
  if (check.dice === "lancer") return signedWhole("total", check.total) >= LANCER_TARGET;
  return isUnder(whole("roll", check.roll, 1, 100), signedWhole("target", check.target));
}

export function checkDos(check: Check, counting: Counting): number {
  oneOf("counting", counting, COUNTINGS);
  if (!succeeds(check)) return 0;
  if (check.dice === "d100") return degreesOfSuccess({ ...check, counting }) + check.bonus;
  return 1 + Math.floor((check.total - LANCER_TARGET) / 2) + check.bonus;
}

export function sumModifiers(modifiers: readonly number[]): number {
  const total = sum(listOf("modifiers", modifiers).map((value) => signedWhole("modifier", value)));
  return Math.max(-MODIFIER_LIMIT, Math.min(MODIFIER_LIMIT, total));
}

/** Ruling: each whole ±10 is one Accuracy or Difficulty. */
export const lancerAccuracy = (modifier: number): number => Math.trunc(signedWhole("modifier", modifier) / 10) + 0;

/** Ruling: a tie goes to the one who Interacts, who on d100 must also succeed. */
export function winsContest(actor: Check, opponent: Check, counting: Counting): boolean {
  const margin = checkDos(actor, counting) - checkDos(opponent, counting);
  if (actor.dice === "lancer" && opponent.dice === "lancer") return actor.total >= opponent.total;
  return succeeds(actor) && margin >= 0;
}
