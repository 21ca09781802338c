// This file wraps the dice rules for macros. Each function validates its arguments before it calls the rule.
import * as checks from "../dice/checks.js";
import * as lancer from "../dice/lancer.js";
import { COUNTINGS, type Counting } from "../dice/model.js";
import { DICE, modelOf, type Check } from "../dice/models.js";
import * as modifiers from "../dice/modifiers.js";
import * as odds from "../dice/odds.js";
import { LIMITS } from "../limits.js";
import { needList, needOneOf, needRecord, needSignedWhole, needWhole, needYesOrNo } from "./input.js";

const needCounting = (counting: Counting): Counting => needOneOf("counting", counting, COUNTINGS);

function needCheck(check: Check): Check {
  const dice = needOneOf("dice", needRecord("check", check).dice, DICE);
  needWhole("bonus", check.bonus, 0);
  if ("counting" in check && check.counting) needCounting(check.counting);
  for (const [figure, range] of Object.entries(modelOf(dice).figures)) {
    needWhole(figure, checks.figureOf(check, figure), range?.min ?? -LIMITS.figure, range?.max);
  }
  return check;
}

function needAttempt(attempt: odds.Attempt): odds.Attempt {
  return {
    dice: needOneOf("dice", needRecord("attempt", attempt).dice, DICE),
    total: needSignedWhole("total", attempt.total),
    modifier: needSignedWhole("modifier", attempt.modifier),
    counting: attempt.counting && needCounting(attempt.counting),
    dc: attempt.dc === undefined ? undefined : needSignedWhole("dc", attempt.dc),
    advantage: needYesOrNo("advantage", attempt.advantage ?? false),
    disadvantage: needYesOrNo("disadvantage", attempt.disadvantage ?? false),
  };
}

export const succeeds = (check: Check): boolean => checks.succeeds(needCheck(check));

export const checkDos = (check: Check, counting: Counting): number =>
  checks.checkDos(needCheck(check), needCounting(counting));

/** Returns the Degrees of Success (DoS) of a d100 test. */
export function degreesOfSuccess(test: { roll: number; target: number; counting: Counting }): number {
  const { roll, target, counting } = needRecord("test", test);
  return checkDos({ dice: "d100", roll, target, bonus: 0 }, counting);
}

export const winsContest = (actor: Check, opponent: Check, counting: Counting): boolean =>
  checks.winsContest(needCheck(actor), needCheck(opponent), needCounting(counting));

export const sumModifiers = (values: readonly number[]): number =>
  modifiers.sumModifiers(needList("modifiers", values).map((value) => needSignedWhole("modifier", value)));

export const lancerAccuracy = (modifier: number): number =>
  lancer.lancerAccuracy(needSignedWhole("modifier", modifier));

export const expectedDos = (attempt: odds.Attempt, counting: Counting): number =>
  odds.expectedDos(needAttempt(attempt), needCounting(counting));

export function forecast(dos: number, attempts: readonly odds.Attempt[], counting: Counting): odds.Forecast {
  const checked = needList("attempts", attempts, LIMITS.count).map(needAttempt);
  return odds.forecast(needWhole("dos", dos, 0), checked, needCounting(counting));
}

/** Returns the chance that one shift pools at least `dos` DoS, with one d100 test for each target number. */
export function chanceToFinish(shift: { dos: number; targets: readonly number[]; counting: Counting }): number {
  const dos = needWhole("dos", needRecord("shift", shift).dos, 0);
  const counting = needCounting(shift.counting);
  const attempts = needList("targets", shift.targets, LIMITS.count).map((target): odds.Attempt => ({
    dice: "d100",
    total: needSignedWhole("target", target),
    modifier: 0,
  }));
  return odds.chanceToPool(dos, attempts, counting);
}
