// This file wraps the dice rules for macros. Each function validates its arguments before it calls the rule.
import * as checks from "../dice/checks.js";
import * as lancer from "../dice/lancer.js";
import { type Counting, COUNTINGS } from "../dice/model.js";
import { type Check, DICE, getDiceModel } from "../dice/models.js";
import * as modifiers from "../dice/modifiers.js";
import * as odds from "../dice/odds.js";
import { LIMITS } from "../limits.js";
import { requireBoolean, requireList, requireOneOf, requireRecord, requireSignedWhole, requireWhole } from "./input.js";

const requireCounting = (counting: Counting): Counting => requireOneOf("counting", counting, COUNTINGS);

function requireCheck(check: Check): Check {
  const dice = requireOneOf("dice", requireRecord("check", check).dice, DICE);
  requireWhole("bonus", check.bonus, 0);
  if ("counting" in check && check.counting) requireCounting(check.counting);
  for (const [figure, range] of Object.entries(getDiceModel(dice).figures)) {
    requireWhole(figure, checks.getCheckFigure(check, figure), range?.min ?? -LIMITS.figure, range?.max);
  }
  return check;
}

function requireAttempt(attempt: odds.Attempt): odds.Attempt {
  return {
    dice: requireOneOf("dice", requireRecord("attempt", attempt).dice, DICE),
    total: requireSignedWhole("total", attempt.total),
    modifier: requireSignedWhole("modifier", attempt.modifier),
    counting: attempt.counting && requireCounting(attempt.counting),
    dc: attempt.dc === undefined ? undefined : requireSignedWhole("dc", attempt.dc),
    advantage: requireBoolean("advantage", attempt.advantage ?? false),
    disadvantage: requireBoolean("disadvantage", attempt.disadvantage ?? false),
  };
}

export const succeeds = (check: Check): boolean => checks.isSuccess(requireCheck(check));

export const checkDos = (check: Check, counting: Counting): number =>
  checks.countDos(requireCheck(check), requireCounting(counting));

/** Returns the Degrees of Success (DoS) of a d100 test. */
export function degreesOfSuccess(test: { roll: number; target: number; counting: Counting }): number {
  const { roll, target, counting } = requireRecord("test", test);
  return checkDos({ dice: "d100", roll, target, bonus: 0 }, counting);
}

export const winsContest = (actor: Check, opponent: Check, counting: Counting): boolean =>
  checks.winsContest(requireCheck(actor), requireCheck(opponent), requireCounting(counting));

export const sumModifiers = (values: readonly number[]): number =>
  modifiers.sumModifiers(requireList("modifiers", values).map((value) => requireSignedWhole("modifier", value)));

export const lancerAccuracy = (modifier: number): number =>
  lancer.toLancerAccuracy(requireSignedWhole("modifier", modifier));

export const expectedDos = (attempt: odds.Attempt, counting: Counting): number =>
  odds.computeExpectedDos(requireAttempt(attempt), requireCounting(counting));

export function forecast(dos: number, attempts: readonly odds.Attempt[], counting: Counting): odds.Forecast {
  const checked = requireList("attempts", attempts, LIMITS.count).map(requireAttempt);
  return odds.computeForecast(requireWhole("dos", dos, 0), checked, requireCounting(counting));
}

/** Returns the chance that one shift pools at least `dos` DoS, with one d100 test for each target number. */
export function chanceToFinish(shift: { dos: number; targets: readonly number[]; counting: Counting }): number {
  const dos = requireWhole("dos", requireRecord("shift", shift).dos, 0);
  const counting = requireCounting(shift.counting);
  const attempts = requireList("targets", shift.targets, LIMITS.count).map((target): odds.Attempt => ({
    dice: "d100",
    total: requireSignedWhole("target", target),
    modifier: 0,
  }));
  return odds.computeChanceToPool(dos, attempts, counting);
}
