import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chanceToFinish, checkDos, degreesOfSuccess, expectedDos, forecast } from "../../../src/rules/index.js";
import { between, COUNTINGS, holds, lancer } from "./support.js";

const counting = "only-war";
const anyCounting = fc.constantFrom(...COUNTINGS);
const faces = (sides) => Array.from({ length: sides }, (_, at) => at + 1);
const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
const attempt = (total, modifier = 0, dice = "d100") => ({ dice, total, modifier });

const everyRoll = (target, counting) => faces(100).map((roll) => degreesOfSuccess({ roll, target, counting }));

/** The pool that each way of the dice falling gives. */
const everyPool = (builders) =>
  builders.reduce((pools, results) => pools.flatMap((pool) => results.map((dos) => pool + dos)), [0]);

const shareReaching = (pools, dos) => pools.filter((pool) => pool >= dos).length / pools.length;

/** The DoS of every d20 with every throw of the Accuracy or Difficulty dice. */
function everyLancerCheck(bonus, accuracy) {
  let highest = [0];
  for (let die = 0; die < Math.abs(accuracy); die++) {
    highest = highest.flatMap((best) => faces(6).map((face) => Math.max(best, face)));
  }
  const totals = faces(20).flatMap((d20) => highest.map((d6) => d20 + bonus + (accuracy < 0 ? -d6 : d6)));
  return totals.map((total) => checkDos(lancer(total), counting));
}

describe("the chance to finish in one shift", () => {
  test("a lone digger at 40 needs 30 or less for a foxhole", () => {
    expect(chanceToFinish({ dos: 2, targets: [40], counting })).toBe(0.3);
  });

  test("four diggers at 40 finish a plain trench about one time in 25", () => {
    expect(chanceToFinish({ dos: 10, targets: [40, 40, 40, 40], counting })).toBeCloseTo(0.04, 2);
  });

  test("the best possible pool has a chance, and one DoS more has none", () => {
    expect([8, 9].map((dos) => chanceToFinish({ dos, targets: [40, 40], counting }))).toEqual([0.01, 0]);
  });

  test("nothing to pay is certain, and nobody to pay it is hopeless", () => {
    expect(chanceToFinish({ dos: 0, targets: [], counting })).toBe(1);
    expect(chanceToFinish({ dos: 0, targets: Array(30).fill(37), counting })).toBe(1);
    expect(chanceToFinish({ dos: 1, targets: [], counting })).toBe(0);
  });

  test("1 and 100 keep every test between 1% and 99%", () => {
    expect([-20, 150].map((target) => chanceToFinish({ dos: 1, targets: [target], counting }))).toEqual([0.01, 0.99]);
  });

  test("it is the share of all rolls that reach the cost", () => {
    holds(between(0, 14), fc.array(between(-10, 130), { maxLength: 2 }), anyCounting, (dos, targets, counting) => {
      const pools = everyPool(targets.map((target) => everyRoll(target, counting)));
      expect(chanceToFinish({ dos, targets, counting })).toBeCloseTo(shareReaching(pools, dos), 11);
    });
  });

  test("it is the share of the million ways in which three builders can roll", () => {
    const targets = [28, 45, 61];
    const pools = everyPool(targets.map((target) => everyRoll(target, "dark-heresy")));
    expect(chanceToFinish({ dos: 10, targets, counting: "dark-heresy" })).toBe(shareReaching(pools, 10));
  });

  test("another builder never lowers it, and their order does not matter", () => {
    const squads = fc.array(between(1, 90), { minLength: 1, maxLength: 6 });
    holds(between(1, 20), squads, anyCounting, (dos, targets, counting) => {
      const chance = (targets) => chanceToFinish({ dos, targets, counting });
      expect(chance(targets)).toBeGreaterThanOrEqual(chance(targets.slice(1)));
      expect(chance(targets.toReversed())).toBeCloseTo(chance(targets), 11);
    });
  });
});

describe("a forecast", () => {
  test("a modifier moves the target, by 60 at most", () => {
    const chances = [-61, -20, 10].map((modifier) => forecast(1, [attempt(70, modifier)], counting).chance);
    expect(chances).toEqual([0.1, 0.5, 0.8]);
  });

  test("the expected DoS are the mean over all rolls", () => {
    holds(between(0, 90), between(-60, 60), anyCounting, (total, modifier, counting) => {
      const expected = mean(everyRoll(total + modifier, counting));
      expect(expectedDos(attempt(total, modifier), counting)).toBeCloseTo(expected, 9);
    });
  });

  test("Lancer odds are the share of all throws, with the highest of the Accuracy or Difficulty dice", () => {
    holds(between(0, 8), between(-2, 6), between(-2, 2), (dos, bonus, accuracy) => {
      const results = everyLancerCheck(bonus, accuracy);
      const mech = attempt(bonus, accuracy * 10, "lancer");
      expect(forecast(dos, [mech], counting).chance).toBeCloseTo(shareReaching(results, dos), 11);
      expect(expectedDos(mech, counting)).toBeCloseTo(mean(results), 9);
    });
  });

  test.each([
    [2, [40]],
    [10, [40, 55]],
    [7, [115]],
  ])("the shifts to expect for %i DoS from %j agree with playing shift after shift", (dos, targets) => {
    const shift = Array(dos).fill(0);
    const pools = everyPool(targets.map((target) => everyRoll(target, counting)));
    for (const pool of pools) if (pool < dos) shift[pool] += 1 / pools.length;
    // The mean of a count is the sum of its chances of being above 0, above 1, and so on.
    let unfinished = shift.map((_, pool) => (pool === 0 ? 1 : 0));
    let shifts = 0;
    for (let played = 0; played < 200; played++) {
      shifts += mean(unfinished) * dos;
      const before = unfinished;
      unfinished = before.map((_, pool) => mean(before.map((chance, had) => chance * (shift[pool - had] ?? 0))) * dos);
    }
    const attempts = targets.map((target) => attempt(target));
    expect(forecast(dos, attempts, counting).shifts).toBeCloseTo(shifts, 8);
  });

  test("nothing to pay takes no shifts, and a squad that cannot gain a DoS never ends", () => {
    expect(forecast(0, [], counting)).toEqual({ chance: 1, shifts: 0 });
    expect(forecast(3, [], counting)).toEqual({ chance: 0, shifts: Infinity });
    expect(forecast(3, [attempt(10)], "rogue-trader")).toEqual({ chance: 0, shifts: Infinity });
  });
});
